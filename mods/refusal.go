package mods

import "fmt"

// Refusal is a reason that a player can see: a catalogue key, and its arguments
// as names and values in turn.
type Refusal struct {
	Key  string
	Args []string
	// OverLimit tells what is too large in some way from what is wrong.
	OverLimit bool
}

func refuse(key string, args ...string) error { return &Refusal{Key: key, Args: args} }

func overLimit(key string, args ...string) error {
	return &Refusal{Key: key, Args: args, OverLimit: true}
}

// Message gives the key and arguments.
func (r *Refusal) Message() (key string, args []string) { return r.Key, r.Args }

func (r *Refusal) Error() string { return fmt.Sprintf("%s %q", r.Key, r.Args) }

// Within says in which mod or cart an error lies.
type Within struct {
	Name string
	Err  error
}

func (w *Within) Error() string { return w.Name + ": " + w.Err.Error() }

func (w *Within) Unwrap() error { return w.Err }
