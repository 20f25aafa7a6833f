package mods

import "testing"

func TestEditedSettingsKeepWhatFitsAndSwitchNoModOn(t *testing.T) {
	const rest = `"order":["b","a"],"options":{"a":{"n":3,"loud":true}}}`
	for stored, want := range map[string]string{
		`{"format":1.0,"switches":{"dawn":{"a":false}},` + rest: "<nil>",
		`{"switches":{"dawn":{"a":false}},"sets":7,` + rest:     "mods.settings_skipped",
		`{"sets":7,"switches":{"dawn":["a"]},` + rest:           "mods.switches_unread",
		`{"switches":{"dawn":{"a":"false"}},` + rest:            "mods.switches_unread",
		`{"swiches":{"dawn":{"a":false}},` + rest:               "mods.switches_unread",
		`{"safe_mode":"yes","switches":{"dawn":{}},` + rest:     "mods.switches_unread",
	} {
		settings, err := ReadSettings([]byte(stored))
		must(t, err)
		off := settings.SafeMode || !settings.On("dawn", &Mod{Manifest: Manifest{ID: "a"}})
		kept := len(settings.Order) == 2 && settings.Options["a"]["n"] == "3" && settings.Options["a"]["loud"] == "true"
		if keyOf(settings.Damage) != want || !off || !kept || settings.SafeMode != (want == "mods.switches_unread") {
			t.Errorf("%s gave %+v", stored, settings)
		}
	}
}
