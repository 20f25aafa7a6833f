// Package wire is the one path from a stranger's bytes to a typed message,
// shared by LAN play, the online client and the relay.
//
// A [Reader] frames lines, [TypeOf] checks that a line is a JSON object with a
// type, and [Decode] rebuilds it as a struct. A [Set] does the last two at
// once. Only a framing error ends a link: a message that fails later is
// dropped and counted in [Drops].
//
// A struct is its own schema. Beside its json tag, a field may carry bounds:
//
//	Name  string `json:"name" wire:"required,max=40"` // bytes
//	Slot  int    `json:"slot" wire:"min=1,max=8"`     // value, when present
//	Names []string `json:"names" wire:"max=6,each=40"` // entries, bytes of each
//
// Bounds refuse and never repair, since a value changed on one side only is a
// desync. They are types and sizes, looser than the game's rules.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"linklings/battle/boundedjson"
)

const (
	// MaxMessage is the longest line or packet, in bytes.
	MaxMessage = 256 << 10
	// MaxPerFrame is the most that a game takes in between two frames.
	MaxPerFrame = 512 << 10
	// MaxDepth is the deepest nesting of objects and lists.
	MaxDepth = 64

	// maxDecoded is the most memory that a message may take once decoded, in bytes.
	maxDecoded = 4 << 20
	// tooShortToCount is a length at which no message can come near maxDecoded.
	tooShortToCount = 4 << 10

	maxTypeName = 64
)

var (
	// ErrTooLong reports a message over MaxMessage. It ends the link.
	ErrTooLong = errors.New("message is over 256 KiB")
	// ErrMalformed is wrapped by every reason to drop a message.
	ErrMalformed = errors.New("malformed message")
)

// Message is a struct that travels as a JSON object. Type gives its "type"
// field, which the struct itself leaves out. A message that also has a method
// Check() error is held to it after decoding.
type Message interface {
	Type() string
}

// Encode gives m as one JSON object, without a newline. Text stays raw UTF-8
// and json.RawMessage fields keep their values byte for byte.
func Encode(m Message) ([]byte, error) {
	draft, err := Draft(m)
	if err != nil {
		return nil, err
	}
	defer draft.Release()
	return append(make([]byte, 0, len(draft.Bytes)+1), draft.Bytes...), nil // with room for a newline
}

// Draft is Encode for a line that is soon done with.
func Draft(m Message) (*Buffer, error) {
	draft := newBuffer()
	out := bytes.NewBuffer(draft.Bytes)
	out.WriteString(`{"type":"` + m.Type() + `"`)
	brace := out.Len()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(m); err != nil {
		return nil, fmt.Errorf("encode %s: %w", m.Type(), err)
	}
	line := out.Bytes()[:out.Len()-1]
	if line[brace+1] == '}' {
		line = append(line[:brace], '}')
	} else {
		line[brace] = ','
	}
	if len(line) > MaxMessage {
		return nil, fmt.Errorf("encode %s: %w", m.Type(), ErrTooLong)
	}
	draft.Bytes = line
	return draft, nil
}

// MustEncode is Encode for a program's own messages, whose parts are all bounded.
func MustEncode(m Message) []byte {
	line, err := Encode(m)
	if err != nil {
		panic(err)
	}
	return line
}

// TypeOf checks that line is a JSON object within the limits and gives its type.
func TypeOf(line []byte) (string, error) {
	value, err := validate(line)
	if err != nil {
		return "", err
	}
	return typeOf(value)
}

func typeOf(value []byte) (string, error) {
	if value[0] != '{' {
		return "", fmt.Errorf("%w: not an object", ErrMalformed)
	}
	name := ""
	for key, member := range members(value) {
		if string(key) != "type" {
			continue
		}
		// Two readers must never disagree on which of two types counts.
		if name != "" || member[0] != '"' {
			return "", fmt.Errorf("%w: type is not one string", ErrMalformed)
		}
		name = string(boundedjson.Unquote(member))
	}
	if name == "" || len(name) > maxTypeName {
		return "", fmt.Errorf("%w: no type", ErrMalformed)
	}
	return name, nil
}

// Set is the messages that one reader understands, by type.
type Set map[string]reflect.Type

// NewSet lists messages by example: NewSet(Ping{}, Pong{}).
func NewSet(messages ...Message) Set {
	set := Set{}
	for _, m := range messages {
		set[m.Type()] = reflect.TypeOf(m)
	}
	return set
}

// Decode gives the message in line as a value of one of the set's types, or
// as an [Unknown].
func (s Set) Decode(line []byte) (Message, error) {
	value, err := validate(line)
	if err != nil {
		return nil, err
	}
	name, err := typeOf(value)
	if err != nil {
		return nil, err
	}
	known, ok := s[name]
	if !ok {
		return unknown(name, value), nil
	}
	target := reflect.New(known)
	if err := Strict.decodeChecked(value, target); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return target.Elem().Interface().(Message), nil
}
