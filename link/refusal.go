package link

import (
	"errors"
	"strings"
)

// ErrBug marks a failure of this game, as opposed to one of the connection or the peer.
var ErrBug = errors.New("internal error during link play")

// Refusal is a reason that a player can be given, as a catalogue key and its
// name and value pairs.
type Refusal struct {
	Key  string
	Args []string
	// Cause is what lies behind it, if anything does.
	Cause error
}

// Message gives the key and arguments that word the refusal.
func (r *Refusal) Message() (key string, args []string) { return r.Key, r.Args }

func (r *Refusal) Unwrap() error { return r.Cause }

func (r *Refusal) Error() string {
	text := strings.Join(append([]string{r.Key}, r.Args...), " ")
	if r.Cause != nil {
		text += ": " + r.Cause.Error()
	}
	return text
}
