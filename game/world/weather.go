package world

import (
	"slices"
	"strings"
)

// WeatherKind is something in the air of a map. It is only seen, and changes no rule.
type WeatherKind int

// The kinds, in the order of weatherNames.
const (
	Fog WeatherKind = iota
	Gusts
	Showers
	Rain
	Storm
	Sleet
	Drips
	Gleam
	Aurora
	WeatherKinds // how many there are
)

const maxWeatherLines = 4

func weatherNames() []string {
	return []string{"fog", "gusts", "showers", "rain", "storm", "sleet", "drips", "gleam", "aurora"}
}

// Weather tells of each kind whether it is in the air.
type Weather [WeatherKinds]bool

type weatherLine struct {
	kind WeatherKind
	when condition
}

func (c *compiler) linkWeather(_ string, a *area) {
	c.part = "weather"
	if len(a.Weather) > maxWeatherLines {
		c.exceed("a map has %d lines of weather at most", maxWeatherLines)
		return
	}
	for _, line := range a.Weather {
		name, when, _ := strings.Cut(strings.TrimSpace(line), " ")
		kind := slices.Index(weatherNames(), name)
		if kind < 0 {
			c.lacks("there is no weather %q", name, slices.Values(weatherNames()))
			continue
		}
		a.weather = append(a.weather, weatherLine{WeatherKind(kind), c.condition(strings.Fields(when))})
	}
}

func (c *checker) weatherFlags(a *area) {
	for _, line := range a.weather {
		c.flags(line.when)
	}
}

// Weather is that of the map in view.
func (g *Adventure) Weather() Weather {
	var now Weather
	for _, line := range g.area.weather {
		now[line.kind] = now[line.kind] || g.holds(g.state, line.when)
	}
	return now
}
