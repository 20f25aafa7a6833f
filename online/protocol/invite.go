package protocol

import (
	"cmp"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base32"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// DefaultPort is a relay's port.
const DefaultPort = 7779

// JoinPath is the page that an invite's link leads to.
const JoinPath = "/join"

const (
	inviteScheme = "linklings"
	pinAlphabet  = "abcdefghijklmnopqrstuvwxyz234567"
	pinLength    = 52
)

// What can be wrong with an invite.
var (
	ErrInviteAddress = errors.New("the invite does not hold an address such as https://relay.example.org/join")
	ErrInviteCode    = errors.New("the invite's code is not six letters and digits")
	ErrInvitePin     = errors.New("the part of the invite after # is cut short or mistyped; copy the whole invite again")
)

// Invite leads to a relay, and perhaps to a room or tournament on it. As text
// it is the link http(s)://host:port/join#CODE.pin, or linklings://host:port/CODE#pin.
type Invite struct {
	Host string
	Port int
	Code string // optional
	// Pin is the PinOf the relay's own certificate. Without it, the certificate is
	// vouched for by a CA or trusted on first use.
	Pin string
	// HTTPS says that a browser will accept the certificate at this address.
	HTTPS bool
}

// PinOf gives the SHA-256 of a certificate's public key, in lower-case base 32.
func PinOf(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return base32.NewEncoding(pinAlphabet).WithPadding(base32.NoPadding).EncodeToString(sum[:])
}

// ParseInvite reads an invite in either form, or a bare address, as people paste
// them: in any letter case, and amid spaces, quotes or the rest of a message.
func ParseInvite(text string) (Invite, error) {
	text = strings.ToLower(text)
	text = cmp.Or(inviteInMessage.FindString(text), text)
	text = strings.Trim(strings.TrimSpace(text), "\"'`<>().,;!“”‘’\ufeff\u200b")
	if address, err := netip.ParseAddr(text); err == nil {
		return Invite{Host: address.String(), Port: DefaultPort}, nil
	}
	if !strings.Contains(text, "://") {
		text = inviteScheme + "://" + text
	}
	link, err := url.Parse(text)
	if err != nil || link.Hostname() == "" || link.User != nil {
		return Invite{}, ErrInviteAddress
	}
	port, err := strconv.ParseUint(cmp.Or(link.Port(), usualPort(link.Scheme)), 10, 16)
	if err != nil || port == 0 {
		return Invite{}, ErrInviteAddress
	}
	invite := Invite{Host: link.Hostname(), Port: int(port), HTTPS: link.Scheme == "https"}
	code, pinned := strings.Trim(link.Path, "/"), strings.Contains(text, "#")
	switch {
	case link.Scheme == inviteScheme:
		invite.Pin = link.Fragment
	case "/"+code != JoinPath && code != "play" && code != "":
		return Invite{}, ErrInviteAddress
	case len(link.Fragment) > 2*CodeLength && !strings.Contains(link.Fragment, "."):
		code, invite.Pin = "", link.Fragment
	default:
		code, invite.Pin, pinned = strings.Cut(link.Fragment, ".")
	}
	if code != "" {
		var ok bool
		invite.Code, ok = CleanCode(code)
		if !ok {
			return Invite{}, ErrInviteCode
		}
	}
	if pinned && (len(invite.Pin) != pinLength || strings.Trim(invite.Pin, pinAlphabet) != "") {
		return Invite{}, ErrInvitePin
	}
	return invite, nil
}

// inviteInMessage passes over a message's other links.
var inviteInMessage = regexp.MustCompile(`(linklings://|https?://[^/\s]+/(join|play)\b)[^\s\p{Z}]*`)

// usualPort gives "" for a scheme that no invite has.
func usualPort(scheme string) string {
	return map[string]string{inviteScheme: strconv.Itoa(DefaultPort), "http": "80", "https": "443"}[scheme]
}

// Address is the host and port to dial.
func (i Invite) Address() string { return net.JoinHostPort(i.Host, strconv.Itoa(i.Port)) }

// Private reports whether the invite's address works only on the host's own
// machine or network.
func (i Invite) Private() bool {
	address, err := netip.ParseAddr(i.Host)
	if err != nil {
		return i.Host == "localhost" || strings.HasSuffix(i.Host, ".local")
	}
	carrierNAT := netip.MustParsePrefix("100.64.0.0/10")
	return address.IsPrivate() || !address.IsGlobalUnicast() || carrierNAT.Contains(address)
}

// String gives the form that opens the desktop game.
func (i Invite) String() string {
	link := url.URL{Scheme: inviteScheme, Host: i.Address(), Path: "/" + i.Code, Fragment: i.Pin}
	return link.String()
}

// Site is where the relay's pages are, such as https://relay.example.org.
func (i Invite) Site() string {
	site := url.URL{Scheme: "http"}
	if i.HTTPS {
		site.Scheme = "https"
	}
	site.Host = strings.TrimSuffix(i.Address(), ":"+usualPort(site.Scheme))
	return site.String()
}

// Link gives the form to send to people, which a browser opens too. The code and
// the pin come after the #, so a browser sends them to nobody.
func (i Invite) Link() string {
	fragment := strings.TrimSuffix(i.Code+"."+i.Pin, ".")
	return strings.TrimSuffix(i.Site()+JoinPath+"#"+fragment, "#")
}
