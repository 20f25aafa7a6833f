package saves

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// maxOptionsSize bounds the options as compact JSON, in bytes.
const maxOptionsSize = 1 << 20

type jsonObject = map[string]json.RawMessage

// Options reads the player's options, and never writes. They are always fit to
// use. An error is for the player to see: what could not be read is then as in
// the last good copy, or else the default.
func (s *Store) Options() (Options, error) {
	options, skipped, err := readOptions(s.optionsPath())
	if err == nil && len(skipped) > 0 {
		return options, &SkippedOptions{skipped}
	}
	if err == nil {
		return options, nil
	}
	earlier, _, earlierErr := readOptions(backupPath(s.optionsPath(), 1))
	if errors.Is(err, Missing) {
		if earlierErr != nil || !s.hasMods() {
			return options, nil
		}
		options.Mods = earlier.Mods // deleting the file resets the rest
	} else {
		options = earlier
	}
	fault, _ := errors.AsType[*Error](err)
	unread := &UnreadOptions{Cause: fault, SafeMode: s.hasMods()}
	if unread.SafeMode {
		// The copy may lack a change, such as one made by hand, that switched a mod off.
		options.Mods = inSafeMode(options.Mods)
	}
	return options, unread
}

func (s *Store) hasMods() bool {
	installed, _ := listFolder(s.path("mods")) // those that cannot be listed do not load
	return len(installed) > 0
}

// inSafeMode switches safe mode on in the settings of package mods.
func inSafeMode(settings json.RawMessage) json.RawMessage {
	var fields jsonObject
	_ = json.Unmarshal(settings, &fields) // there may be none
	put(&fields, "safe_mode", json.RawMessage("true"))
	settings, _ = json.Marshal(fields) // all of it is JSON already
	return settings
}

// readOptions reads one file over the defaults, and lists what it had to skip.
// With an error it gives the defaults.
func readOptions(path string) (_ Options, skipped []string, _ error) {
	options := defaultOptions()
	file, err := readFile(path)
	if err != nil {
		return options, nil, err
	}
	data, err := optionsFormat().unwrap(path, file)
	if err != nil {
		return options, nil, err
	}
	if len(data) > maxOptionsSize {
		return options, nil, overLimit(path, maxOptionsSize)
	}
	var fields jsonObject
	if json.Unmarshal(data, &fields) != nil || fields == nil {
		return options, nil, &Error{Damaged, path, errors.New(`its "data" is not in braces`)}
	}
	maps.Copy(fields, besideData(file))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		skipped = append(skipped, options.take(name, fields[name])...)
	}
	// A misspelt "mods" must not switch every mod on.
	if options.Mods == nil && slices.ContainsFunc(skipped, func(name string) bool { return bytes.Contains(fields[name], []byte(`"switches"`)) }) {
		options.Mods = inSafeMode(nil)
	}
	options.clamp()
	return options, skipped, nil
}

// besideData gives the options that were typed outside the braces of "data",
// which in a file of one line are hard to tell from the outer ones.
func besideData(file []byte) jsonObject {
	var fields jsonObject
	_ = json.Unmarshal(inUTF8(file), &fields) // it has been read once already
	for _, name := range []string{"linklings", "version", "sha256", "data"} {
		delete(fields, name)
	}
	return fields
}

// take sets one option. Of one that is a map it sets the entries that fit. It
// names whatever it skips.
func (o *Options) take(name string, value json.RawMessage) (skipped []string) {
	if o.set(name, value) || o.set(name, plainly(value)) {
		return nil
	}
	var entries jsonObject
	if json.Unmarshal(value, &entries) != nil || !o.set(name, json.RawMessage("{}")) {
		return []string{name}
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry, _ := json.Marshal(jsonObject{key: entries[key]}) // it is JSON already
		if !o.set(name, entry) {
			skipped = append(skipped, name+"."+key)
		}
	}
	return skipped
}

// plainly respells 7.0, "7" and "true" as the game writes them.
func plainly(value json.RawMessage) json.RawMessage {
	bare := bytes.Trim(value, `"`)
	var number float64
	if json.Unmarshal(bare, &number) == nil {
		return strconv.AppendFloat(nil, number, 'f', -1, 64)
	}
	if json.Valid(bare) {
		return bare
	}
	return value
}

// set decodes a value into an option, if there is one of that name and all of the value fits it.
func (o *Options) set(name string, value json.RawMessage) bool {
	text, _ := json.Marshal(jsonObject{name: value}) // it is JSON already
	trial := json.NewDecoder(bytes.NewReader(text))
	trial.DisallowUnknownFields()
	return trial.Decode(new(Options)) == nil && json.Unmarshal(text, o) == nil
}

// SkippedOptions reports the options in a file that have an unknown name or a
// value of the wrong kind. The others were read.
type SkippedOptions struct{ Names []string }

func (e *SkippedOptions) Error() string { return "options.json: not understood: " + e.list() }

// Message returns the catalogue entry that words the error for a player.
func (e *SkippedOptions) Message() (key string, args []string) {
	return "saves.options_skipped", []string{"names", e.list()}
}

func (e *SkippedOptions) list() string {
	const longest = 120 // letters
	list := []rune(strings.Join(e.Names, ", "))
	if len(list) > longest {
		return string(list[:longest]) + "…"
	}
	return string(list)
}

// UnreadOptions reports that none of the options' file could be used.
type UnreadOptions struct {
	Cause *Error
	// SafeMode tells that it was switched on, as nothing says which mods were off.
	SafeMode bool
}

func (e *UnreadOptions) Error() string { return e.Cause.Error() }

func (e *UnreadOptions) Unwrap() error { return e.Cause }

// Message returns the catalogue entry that words the error for a player.
func (e *UnreadOptions) Message() (key string, args []string) {
	reason := e.Cause.reason()
	if reason == "" || e.Cause.Fault == Missing {
		reason = "it " + string(e.Cause.Fault)
	}
	args = []string{"file", filepath.Base(e.Cause.Path), "reason", reason}
	switch {
	case e.SafeMode:
		return "saves.options_unread_safe_mode", args
	case e.Cause.Fault == Newer:
		return e.Cause.Message()
	}
	return "saves.options_unread", args
}
