package reach

import (
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"linklings/online/protocol"
)

// An Address is one that a host gives for their invite: "host" for a router that
// forwards the relay's port, "host:port" for another port or a TCP tunnel, and
// "https://host[:port]" or "http://host[:port]" for a web tunnel. It is empty if they gave none.
type Address string

// ErrAddress is for a text that holds no Address.
var ErrAddress = errors.New("an address is a host, a host and port, or a tunnel's https:// link")

// CleanAddress reads an address as people paste it, perhaps with the rest of a tunnel's line.
func CleanAddress(text string) (Address, error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`<>()|,;“”‘’\ufeff\u200b", r)
	})
	if len(words) == 0 {
		return "", nil
	}
	for _, word := range words {
		if strings.Contains(word, "://") {
			return cleanURL(word)
		}
	}
	if len(words) > 1 {
		return "", ErrAddress
	}
	if ip, err := netip.ParseAddr(words[0]); err == nil && ip.Is6() {
		return cleanURL("tcp://[" + words[0] + "]")
	}
	return cleanURL("tcp://" + words[0])
}

func cleanURL(text string) (Address, error) {
	link, err := url.Parse(strings.TrimRight(text, "."))
	if err != nil || link.User != nil || !validHost(link.Hostname()) {
		return "", ErrAddress
	}
	// A relay has its address to itself. This also refuses an invite that is still on the clipboard.
	if strings.Trim(link.Path, "/") != "" {
		return "", ErrAddress
	}
	port, err := strconv.ParseUint(link.Port(), 10, 16)
	if link.Port() != "" && (err != nil || port == 0) {
		return "", ErrAddress
	}
	host := strings.TrimSuffix(link.Host, ":")
	switch link.Scheme {
	case "http", "https":
		return Address(link.Scheme + "://" + host), nil
	case "tcp":
		return Address(host), nil
	}
	return "", ErrAddress
}

func validHost(host string) bool {
	const longestName = 253
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified() && ip.Zone() == ""
	}
	mistypedIP := strings.Trim(host, "0123456789.") == ""
	return !mistypedIP && len(host) <= longestName && !strings.ContainsFunc(host, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	})
}

// leadTo puts the address in an invite. The pin stays, so a tunnel passes on what it cannot read.
func (a Address) leadTo(invite protocol.Invite) protocol.Invite {
	if strings.Contains(string(a), "://") {
		web, _ := protocol.ParseInvite(string(a)) // CleanAddress has checked it
		web.Pin = invite.Pin
		return web
	}
	host, port, err := net.SplitHostPort(string(a))
	if err != nil {
		invite.Host = strings.Trim(string(a), "[]")
		return invite
	}
	invite.Host = host
	invite.Port, _ = strconv.Atoi(port)
	return invite
}
