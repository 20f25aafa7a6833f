package mods

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const settingsFormat = 1

// Settings are a player's choices about mods. They are kept in the options.
type Settings struct {
	Format   json.Number                `json:"format"`
	SafeMode bool                       `json:"safe_mode,omitempty"`
	Switches map[string]map[string]bool `json:"switches,omitempty"` // by edition, then mod
	Pins     map[string]map[string]bool `json:"pins,omitempty"`     // by cart, then mod
	Order    []string                   `json:"order,omitempty"`
	Options  map[string]Values          `json:"options,omitempty"` // by mod
	Sets     []Set                      `json:"sets,omitempty"`

	// Damage is for the player to see, if some of the stored settings could not be read.
	Damage error `json:"-"`
}

// ReadSettings decodes what Encode gave, which a player may have edited. No bytes
// are the settings of a new player. It keeps all that it can read. If that leaves
// any doubt of which mods were off, safe mode is on.
func ReadSettings(stored json.RawMessage) (*Settings, error) {
	current := json.Number(strconv.Itoa(settingsFormat))
	settings := &Settings{Format: current}
	if len(stored) == 0 {
		return settings, nil
	}
	err := decodeStrictly(stored, settings)
	format, _ := settings.Format.Float64() // an editor may write 1.0 or "1"
	if format > settingsFormat {
		return nil, refuse("mods.newer_settings")
	}
	settings.Format = current
	if err == nil {
		return settings, nil
	}
	settings.Damage = refuse("mods.settings_skipped", "reason", err.Error())
	var switches struct {
		Settings
		Order   json.RawMessage `json:"order"`
		Options json.RawMessage `json:"options"`
		Sets    json.RawMessage `json:"sets"`
	}
	if err := decodeStrictly(stored, &switches); err != nil {
		settings.SafeMode, settings.Damage = true, refuse("mods.switches_unread", "reason", err.Error())
	}
	return settings, nil
}

// decodeStrictly reports an unknown key or a value of the wrong type, but goes on past it.
func decodeStrictly(stored []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: a value is of the wrong kind", cmp.Or(strings.TrimPrefix(wrong.Field, "Settings."), "mods"))
	}
	return err
}

// Encode gives the settings as they are stored.
func (s *Settings) Encode() json.RawMessage {
	stored, _ := json.Marshal(s) // strings, numbers and truth values cannot fail
	return stored
}

// On tells whether a mod is switched on. Until the player says otherwise it is,
// unless it is experimental or made for another edition.
func (s *Settings) On(edition string, mod *Mod) bool {
	if on, chosen := s.Switches[edition][mod.ID]; chosen {
		return on
	}
	return !mod.Experimental && mod.For(edition)
}

// Switch turns a mod on or off in one edition. Turning on a mod that was made
// for another edition forces it.
func (s *Settings) Switch(edition, id string, on bool) error {
	return s.flip(&s.Switches, edition, id, on)
}

// SwitchPin turns one of a cart's pins on or off, where its seal allows.
func (s *Settings) SwitchPin(cart, id string, on bool) error { return s.flip(&s.Pins, cart, id, on) }

func (s *Settings) flip(switches *map[string]map[string]bool, group, id string, on bool) error {
	if s.SafeMode {
		return refuse("mods.safe_mode_refuses")
	}
	setIn(switches, group, id, on)
	return nil
}

// SetOption stores the value of one of a mod's options.
func (s *Settings) SetOption(id, name string, value Value) { setIn(&s.Options, id, name, value) }

func setIn[Inner ~map[string]V, V any](outer *map[string]Inner, group, key string, value V) {
	if *outer == nil {
		*outer = map[string]Inner{}
	}
	if (*outer)[group] == nil {
		(*outer)[group] = Inner{}
	}
	(*outer)[group][key] = value
}

// Reorder puts these mods first, in this order. Later mods win.
func (s *Settings) Reorder(ids []string) {
	rest := slices.DeleteFunc(s.Order, func(id string) bool { return slices.Contains(ids, id) })
	s.Order = slices.Concat(ids, rest)
}

// KeepOff switches a mod off, even in safe mode, so that it is not on by default
// when it has been installed.
func (s *Settings) KeepOff(edition, id string) { setIn(&s.Switches, edition, id, false) }
