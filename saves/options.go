package saves

import (
	"encoding/json"
	"maps"
	"reflect"
)

// The ranges of the numeric options.
const (
	MaxTextSpeed = 4 // text appears at once
	MaxGameSpeed = 4
	MaxVolume    = 10
)

// Options are the player's settings, which belong to no slot.
type Options struct {
	// Keys and Buttons map an action's name to the names of the keys or pad
	// buttons bound to it. An action that is absent has its usual ones.
	Keys    map[string][]string `json:"keys,omitempty"`
	Buttons map[string][]string `json:"buttons,omitempty"`

	TextSpeed       int  `json:"text_speed"` // 1 to MaxTextSpeed
	GameSpeed       int  `json:"game_speed"` // a multiplier, 1 to MaxGameSpeed
	Animations      bool `json:"animations"`
	ReducedFlashing bool `json:"reduced_flashing"` // no flashes or shaking
	MusicVolume     int  `json:"music_volume"`     // 0 to MaxVolume
	EffectVolume    int  `json:"effect_volume"`    // 0 to MaxVolume
	FullScreen      bool `json:"full_screen"`
	WholeScaling    bool `json:"whole_scaling"`

	// Rulesets maps an edition to the ruleset that the player chose for it.
	Rulesets map[string]string `json:"rulesets,omitempty"`
	Language string            `json:"language"`

	OnlineName   string `json:"online_name"`
	StreamerMode bool   `json:"streamer_mode"`

	// Edition and Cart are what was last played from the launcher.
	Edition string `json:"edition"`
	Cart    string `json:"cart"`

	// Mods holds the player's choices about mods, in the form that package
	// mods gives them. No arena reads it.
	Mods json.RawMessage `json:"mods,omitempty"`
}

// defaultOptions returns the options of a new player.
func defaultOptions() Options {
	return Options{
		TextSpeed: 2, GameSpeed: 1, Animations: true,
		MusicVolume: 7, EffectVolume: 7, WholeScaling: true, Language: "en",
	}
}

func optionsFormat() format { return format{name: "options", version: 1, editable: true} }

func (s *Store) optionsPath() string { return s.path("options.json") }

// UpdateOptions applies change to the options as they now stand on disk, so
// that what another copy of the game has changed is kept, and returns them.
func (s *Store) UpdateOptions(change func(*Options)) (Options, error) {
	var options Options
	err := locked(s.optionsPath(), func() error {
		options, _ = s.Options() // write reports a file that must not be replaced
		options = options.With(change)
		if len(options.Mods) > maxOptionsSize/2 { // which leaves room for the rest, and for indenting
			return overLimit(s.optionsPath(), maxOptionsSize)
		}
		if err := optionsFormat().write(s.optionsPath(), options); err != nil {
			return err
		}
		// The backup is of these options and not the earlier ones, so that a bad edit loses no change.
		if stored, err := readFile(s.optionsPath()); err == nil {
			_ = replaceFile(backupPath(s.optionsPath(), 1), stored) // the options themselves are safe
		}
		return nil
	})
	return options, err
}

// ChangeOptions stores those options of after that differ from before, and
// leaves the others as they are on disk.
func (s *Store) ChangeOptions(before, after Options) error {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	_, err := s.UpdateOptions(func(o *Options) {
		stored, was, now := reflect.ValueOf(o).Elem(), reflect.ValueOf(before), reflect.ValueOf(after)
		for i := range stored.NumField() {
			if !reflect.DeepEqual(was.Field(i).Interface(), now.Field(i).Interface()) {
				stored.Field(i).Set(now.Field(i))
			}
		}
	})
	return err
}

// With returns a copy of o with a change made and its numbers in range. The
// change may set the entries of maps, but must replace slices whole.
func (o *Options) With(change func(*Options)) Options {
	changed := *o
	changed.Keys, changed.Buttons, changed.Rulesets = maps.Clone(o.Keys), maps.Clone(o.Buttons), maps.Clone(o.Rulesets)
	change(&changed)
	changed.clamp()
	return changed
}

// SetRuleset chooses an edition's ruleset.
func (o *Options) SetRuleset(edition, ruleset string) { put(&o.Rulesets, edition, ruleset) }

func (o *Options) clamp() {
	o.TextSpeed = min(max(o.TextSpeed, 1), MaxTextSpeed)
	o.GameSpeed = min(max(o.GameSpeed, 1), MaxGameSpeed)
	o.MusicVolume = min(max(o.MusicVolume, 0), MaxVolume)
	o.EffectVolume = min(max(o.EffectVolume, 0), MaxVolume)
}
