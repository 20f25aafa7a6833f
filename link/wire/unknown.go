package wire

import "linklings/battle/boundedjson"

const (
	maxUnknownFields = 32
	maxUnknownText   = 256 // bytes
)

// Unknown is what is kept of a message with no schema here, such as a later
// build's: its first few scalar fields, each as printable text.
type Unknown struct {
	Name   string            `json:"-"`
	Fields map[string]string `json:"-"`
}

// Type implements Message.
func (u Unknown) Type() string { return u.Name }

func unknown(name string, object []byte) Unknown {
	kept := Unknown{Name: Printable(name, maxTypeName), Fields: map[string]string{}}
	for key, value := range members(object) {
		if len(kept.Fields) == maxUnknownFields {
			break
		}
		if value[0] == '{' || value[0] == '[' || string(key) == "type" {
			continue
		}
		text := string(value)
		if value[0] == '"' {
			text = string(boundedjson.Unquote(value))
		}
		kept.Fields[Printable(string(key), maxTypeName)] = Printable(text, maxUnknownText)
	}
	return kept
}
