package world

import (
	"strings"
	"testing"
)

func TestTheStoryChangesTheWeather(t *testing.T) {
	s := play(t, mapOf("a", "S", `weather = ["rain !ebb", "gusts", "rain cross", "gleam ebb"]`)+mapOf("b", "S"))
	for _, step := range []struct {
		script string
		want   Weather
	}{
		{"set x", Weather{Rain: true, Gusts: true}},
		{"set ebb", Weather{Gleam: true, Gusts: true}},
		{"set cross", Weather{Gleam: true, Gusts: true, Rain: true}},
		{"warp b.start", Weather{}},
	} {
		s.script(step.script)
		if got := s.Weather(); got != step.want {
			t.Errorf("after %s: %v, want %v", step.script, got, step.want)
		}
	}
}

func TestBadWeatherIsRefused(t *testing.T) {
	for lines, want := range map[string]string{
		`"hail"`:                            `there is no weather "hail"`,
		`""`:                                `there is no weather ""`,
		`"rain item:wand"`:                  `there is no item "wand"`,
		`"fog", "fog", "fog", "fog", "fog"`: "4 lines of weather at most",
	} {
		if _, err := compile(t, mapOf("a", "S", "weather = ["+lines+"]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", lines, err, want)
		}
	}
}
