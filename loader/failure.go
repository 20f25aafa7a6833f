package loader

import (
	"errors"

	"linklings/mods"
)

// A Failure is an error as JSON, with all that [Catalogue.Explain] reads of it.
// It is how a browser's game learns why its baker refused a cart.
type Failure struct {
	Within []string // the cart and the mod, outermost first
	Key    string
	Args   []string
	Text   string
}

// FailureOf takes an error apart.
func FailureOf(err error) Failure {
	if within, ok := errors.AsType[*mods.Within](err); ok {
		failure := FailureOf(within.Err)
		failure.Within = append([]string{within.Name}, failure.Within...)
		return failure
	}
	failure := Failure{Text: err.Error()}
	if worded, ok := errors.AsType[refusal](err); ok {
		failure.Key, failure.Args = worded.Message()
	}
	return failure
}

// Err puts the error together again.
func (f Failure) Err() error {
	if len(f.Within) == 0 {
		return failed(f)
	}
	name := f.Within[0]
	f.Within = f.Within[1:]
	return &mods.Within{Name: name, Err: f.Err()}
}

type failed Failure

func (f failed) Error() string                        { return f.Text }
func (f failed) Message() (key string, args []string) { return f.Key, f.Args }
