package world

import "testing"

func TestCreditsRollWhatTheScriptNames(t *testing.T) {
	for script, want := range map[string]Roll{
		"credits":                       {Key: "credits.roll", Music: "credits"},
		"credits thanks":                {Key: "talk.a.thanks", Music: "credits"},
		"credits my.roll waltz evening": {Key: "my.roll", Music: "waltz", Backdrop: "evening"},
	} {
		s := play(t, mapOf("a", "S."))
		s.launch(script)
		if p := s.Prompt(); p == nil || p.Kind != Credits || p.Roll != want {
			t.Errorf("%q put %+v, want %+v", script, p, want)
		}
	}
}

func TestAWildCreatureMayHaveATheme(t *testing.T) {
	for species, want := range map[string]string{"cub": "battle.wild", "bear": "growl"} {
		s := play(t, "[species.bear]\nmusic = 'growl'"+mapOf("a", "S."))
		s.script("gift cub 5")
		s.launch("wild " + species + " 5")
		for range 1000 {
			if s.Prompt() != nil {
				break
			}
			s.Tick(Input{})
		}
		if got := s.Prompt().Encounter.Music; got != want {
			t.Errorf("%s is met to %s, want %s", species, got, want)
		}
	}
}
