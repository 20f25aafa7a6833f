package world

import (
	"image"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"linklings/battle"
)

const testDataset = `
engine = 2
fallback_move = "tap"
types = [{id = "plain", category = "physical"}]
moves = [
  {id = "tap", type = "plain", power = 40, pp = 30}, {id = "rap", type = "plain", power = 40, pp = 30},
  {id = "pat", type = "plain", power = 40, pp = 30}, {id = "jab", type = "plain", power = 40, pp = 30},
  {id = "ram", type = "plain", power = 90, pp = 10},
]
items = [{id = "charm"}]

[[species]]
id = "cub"
types = ["plain"]
base = {hp = 50, atk = 50, def = 50, spe = 50, spc = 50}
learnset = [{level = 1, move = "tap"}, {level = 2, move = "rap"}, {level = 3, move = "pat"}, {level = 4, move = "jab"}, {level = 11, move = "ram"}]
evolutions = [{into = "bear", level = 11}, {into = "bear", item = "acorn"}]

[[species]]
id = "bear"
types = ["plain"]
base = {hp = 90, atk = 90, def = 90, spe = 90, spc = 90}
learnset = [{level = 1, move = "tap"}]
`

// testBase has no maps: each test adds "a", with the thing "start".
const testBase = `
start = {at = "a.start", look = "kid", money = 400, badges = ["fern"], day_minutes = 10}
species.cub = {base_exp = 5000}
abilities = {trim = {if = "item:shears"}, float = {if = "badge:fern", ride = "raft"}}
shops.stall = {sells = ["tonic", "ring badges>=1"]}
trainers.tam = {look = "kid", team = ["cub 2"], prize = 50}
trainers.brute = {look = "kid", team = ["bear 90"]}

[items]
tonic = {price = 100, use = "heal 20"}
ring = {price = 100, use = "catch 100000"}
dust = {use = "quiet 3"}
seed = {use = "escape"}
acorn = {use = "evolve"}
scroll = {use = "teach ram"}
shears = {keep = true, price = 10}

[tiles]
floor = {}
wall = {solid = true}
tree = {solid = true, size = [2, 2], small = "bush"}
desk = {solid = true, counter = true}
grass = {wild = "grass", rate = 100}
ledge = {ledge = "down"}
ice = {slide = true}
belt = {push = "right"}
thorn = {ability = "trim"}
pond = {ability = "float"}

[tilesets.t]
ground = "floor"
legend = {"#" = "wall", T = "tree", "=" = "desk", "," = "grass", _ = "ledge", "/" = "ice", ">" = "belt", "%" = "thorn", "~" = "pond"}
`

func compile(t *testing.T, records string) (*Region, error) {
	t.Helper()
	var dataset battle.Dataset
	var data Data
	_, err := toml.Decode(testDataset, &dataset)
	must(t, err)
	_, err = toml.Decode(testBase+records, &data)
	must(t, err)
	rules, err := battle.Compile(dataset)
	must(t, err)
	return Compile(&data, rules)
}

// mapOf writes a map's record. Each has a thing "start" at the mark S.
func mapOf(id, rows string, fields ...string) string {
	text := "\n[maps." + id + "]\ntileset = 't'\nrows = '" + rows + "'\nthings.start.at = 'S'\n"
	for _, field := range fields {
		text += field + "\n"
	}
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// session is a game with a player who agrees to everything but nicknames.
type session struct {
	*Adventure
	t       *testing.T
	heard   []string // each prompt's key, or else its kind
	answers []int    // given first to prompts that read one
}

func play(t *testing.T, records string) *session {
	t.Helper()
	region, err := compile(t, records)
	must(t, err)
	g, err := region.Play(&State{Name: "Wren"}, Setup{})
	must(t, err)
	s := &session{Adventure: g, t: t}
	s.settle()
	return s
}

// settle plays until the player is free, or at a shop or the boxes.
func (s *session) settle() {
	s.t.Helper()
	for range 10_000 {
		p := s.Prompt()
		switch {
		case s.Free(), p != nil && (p.Kind == Shopping || p.Kind == Boxes):
			return
		case p == nil:
			s.Tick(Input{})
		case p.Kind == Battle && !p.Encounter.Over():
			if p.Encounter.Use("ring", 0) != nil {
				must(s.t, p.Encounter.Choose(p.Encounter.Options()[0]))
			}
		default:
			s.reply(p)
		}
	}
	s.t.Fatal("the event never ends")
}

func (s *session) reply(p *Prompt) {
	heard, answer := p.Key, 0
	if heard == "" {
		heard = string(p.Kind)
	}
	if p.Key == "world.nickname" {
		answer = Cancel
	} else if p.Kind != Say && p.Kind != Battle && len(s.answers) > 0 {
		answer, s.answers = s.answers[0], s.answers[1:]
	}
	s.heard = append(s.heard, heard)
	s.Answer(answer)
}

func (s *session) script(text string) {
	s.t.Helper()
	s.launch(text)
	s.settle()
}

// launch runs a script until it first has to wait.
func (s *session) launch(text string) {
	s.t.Helper()
	must(s.t, s.CheckScript(text))
	parsed, _ := parseScript("a", text)
	s.run(parsed, nil)
	s.proceed()
}

// press takes one step for each of u, d, l and r, and presses A for a.
func (s *session) press(buttons string) {
	s.t.Helper()
	for _, button := range buttons {
		way := map[rune]Direction{'u': Up, 'd': Down, 'l': Left, 'r': Right}[button]
		for i := 0; i < 2*walkTicks && s.Free(); i++ {
			if s.Tick(Input{Walk: way, Use: way == ""}); way == "" {
				break
			}
		}
		s.settle()
	}
}

func (s *session) wantAt(mapID string, x, y int) {
	s.t.Helper()
	if at := s.state.Place; at.Map != mapID || image.Pt(at.X, at.Y) != image.Pt(x, y) {
		s.t.Fatalf("at %v, want %s %d,%d", at, mapID, x, y)
	}
}

// wantHeard checks the prompts since it was last called.
func (s *session) wantHeard(want string) {
	s.t.Helper()
	if got := strings.Join(s.heard, " "); got != want {
		s.t.Fatalf("heard %q, want %q", got, want)
	}
	s.heard = nil
}

func (s *session) wantHolds(condition string) {
	s.t.Helper()
	if when, err := parseCondition(strings.Fields(condition)); err != nil || !s.holds(s.state, when) {
		s.t.Fatalf("%q does not hold (%v) in %+v", condition, err, s.state)
	}
}
