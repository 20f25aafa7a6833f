package talk

import (
	"cmp"
	"errors"
	"strings"

	"linklings/online/protocol"
)

// Identity is what a person is known again by. It never includes an address, which many may share.
type Identity struct {
	protocol.Person
	Account string `json:"account,omitempty"`
	// Device is the hash of a key that their game keeps.
	Device string `json:"device,omitempty"`
}

// Is reports whether two are the same person. One who has neither account nor
// device, as a classic guest, is known only by their session and their name.
func (i Identity) Is(other Identity) bool {
	return i.ID == other.ID || i.Account != "" && i.Account == other.Account || i.Device != "" && i.Device == other.Device ||
		i.anonymous() && other.anonymous() && strings.EqualFold(i.Name, other.Name)
}

func (i Identity) anonymous() bool { return i.Account == "" && i.Device == "" }

// Key is the most lasting thing that is known of them.
func (i Identity) Key() string { return cmp.Or(i.Account, i.Device, i.ID) }

var errNobodys = errors.New("it does not say whose it is")
