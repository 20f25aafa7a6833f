package protocol

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base32"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// DefaultPort is a relay's TLS port.
const DefaultPort = 7779

const (
	inviteScheme = "linklings://"
	pinAlphabet  = "abcdefghijklmnopqrstuvwxyz234567"
	pinLength    = 52
)

// What can be wrong with an invite.
var (
	ErrInviteAddress = errors.New("the invite does not hold an address such as linklings://relay.example.org:7779")
	ErrInviteCode    = errors.New("the invite's code is not six letters and digits")
	ErrInvitePin     = errors.New("the part of the invite after # is cut short or mistyped; copy the whole invite again")
)

// Invite leads to a relay, and perhaps to a room or tournament on it. As text
// it is linklings://host:port/CODE#pin.
type Invite struct {
	Host string
	Port int
	Code string // optional
	// Pin is the PinOf the relay's certificate. Without it, the certificate is
	// vouched for by a CA or trusted on first use.
	Pin string
}

// PinOf gives the SHA-256 of a certificate's public key, in lower-case base 32.
func PinOf(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return base32.NewEncoding(pinAlphabet).WithPadding(base32.NoPadding).EncodeToString(sum[:])
}

// ParseInvite reads an invite, or a bare address, as people paste them: in any
// letter case, and amid spaces, quotes or the rest of a message.
func ParseInvite(text string) (Invite, error) {
	text = strings.ToLower(text)
	if _, rest, found := strings.Cut(text, inviteScheme); found {
		text, _, _ = strings.Cut(strings.Join(strings.Fields(rest), " "), " ")
	}
	text = strings.Trim(strings.TrimSpace(text), "\"'`<>().,;!“”‘’\ufeff\u200b")
	if address, err := netip.ParseAddr(text); err == nil {
		return Invite{Host: address.String(), Port: DefaultPort}, nil
	}
	link, err := url.Parse(inviteScheme + text)
	if err != nil || link.Hostname() == "" || link.User != nil || strings.Contains(text, "://") {
		return Invite{}, ErrInviteAddress
	}
	invite := Invite{Host: link.Hostname(), Port: DefaultPort, Pin: link.Fragment}
	if link.Port() != "" {
		if invite.Port, err = strconv.Atoi(link.Port()); err != nil || invite.Port < 1 || invite.Port > 65535 {
			return Invite{}, ErrInviteAddress
		}
	}
	if typed := strings.Trim(link.Path, "/"); typed != "" {
		var ok bool
		invite.Code, ok = CleanCode(typed)
		if !ok {
			return Invite{}, ErrInviteCode
		}
	}
	if strings.Contains(text, "#") && (len(invite.Pin) != pinLength || strings.Trim(invite.Pin, pinAlphabet) != "") {
		return Invite{}, ErrInvitePin
	}
	return invite, nil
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

func (i Invite) String() string {
	link := url.URL{Scheme: "linklings", Host: i.Address(), Path: "/" + i.Code, Fragment: i.Pin}
	return link.String()
}
