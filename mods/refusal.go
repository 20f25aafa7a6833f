package mods

import "fmt"

// Refusal is a reason that a player can see: a catalogue key, and its arguments
// as names and values in turn.
type Refusal struct {
	Key  string
	Args []string
}

func refuse(key string, args ...string) error { return &Refusal{key, args} }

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
