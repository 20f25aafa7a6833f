package world

import (
	"encoding/json"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

func twoMaps(t *testing.T) *session {
	t.Helper()
	return play(t, mapOf("a", "S......p", "things.post = {at = 'p', picture = 'sign'}")+
		mapOf("b", "S.....k.#", "enter = 'set entered'", "things.kid = {at = 'k', look = 'kid'}"))
}

// begin plays a script up to its first prompt.
func (s *session) begin(text string) {
	s.t.Helper()
	s.launch(text)
	for s.Prompt() == nil && !s.Free() {
		s.Tick(Input{})
	}
}

func (s *session) drawn(picture string) []Sprite {
	return slices.DeleteFunc(slices.Clone(s.Stage().Sprites), func(sprite Sprite) bool { return sprite.Picture != picture })
}

func TestTheCameraVisitsAMapWithoutThePlayer(t *testing.T) {
	s := twoMaps(t)
	s.begin("set _here; camera b.kid; move kid left 2; move player right; say hello")
	stage, kids := s.Stage(), s.drawn("kid.sheet")
	if want := footOf(image.Pt(4, 0)); stage.InView != "b" || stage.Map != "a" || stage.Camera != want || len(kids) != 1 || kids[0].Foot != want {
		t.Fatalf("shows %+v", stage)
	}
	s.wantAt("a", 0, 0)
	s.settle()
	if stage := s.Stage(); stage.InView != "a" || stage.Camera != footOf(image.Point{}) {
		t.Errorf("ended on %+v", stage)
	}
	s.wantHolds("_here !entered !been:b")
}

func TestWhatNeedsThePlayersMapBringsTheCameraHome(t *testing.T) {
	for _, command := range []string{"save", "gift cub 5", "link"} {
		s := twoMaps(t)
		s.begin("camera b.kid; " + command)
		if s.Prompt() == nil || s.Stage().InView != "a" {
			t.Errorf("%s: at %+v, with %s in view", command, s.Prompt(), s.Stage().InView)
		}
	}
	s := twoMaps(t)
	s.script("camera b.kid; warp b.start")
	s.wantHolds("entered")
	s.press("r")
	s.wantAt("b", 1, 0)
}

func TestTheCameraGlidesThereAndBack(t *testing.T) {
	s := twoMaps(t)
	s.begin("pan post 60; say hello")
	var path []int
	for tick := range 60 + glideTicks {
		if tick == 60 {
			s.Answer(0)
		}
		s.Tick(Input{})
		path = append(path, s.Stage().Camera.X)
	}
	home, post := footOf(image.Point{}).X, footOf(image.Pt(7, 0)).X
	if path[0] != home || path[59] != post || path[len(path)-1] != home {
		t.Fatalf("went by %v", path)
	}
	for i := range path[1:] {
		if step := path[i+1] - path[i]; max(step, -step) > 4 {
			t.Fatalf("jumped at tick %d of %v", i, path)
		}
	}
}

func TestEffectsAreBoundedAndEndWithTheScript(t *testing.T) {
	s := twoMaps(t)
	script := "light gold; glow post; glow post rose; caption words; gather post" + strings.Repeat(" extra", 20)
	for _, picture := range "abcdefghijkl" {
		script += "; emit motes screen " + string(picture)
	}
	s.begin(script + "; wait 30; say hello")
	scene := s.Stage().CutScene
	if scene.Light.Percent != defaultLight || len(scene.Glows) != 1 || len(scene.Emitters) != MaxEffects || scene.Caption != "talk.a.words" {
		t.Errorf("set up %+v", scene)
	}
	if extras := s.drawn("extra.sheet"); len(extras) != crowdReach {
		t.Errorf("on %d free cells stand %v", crowdReach, extras)
	}
	s.settle()
	for range appearTicks {
		s.Tick(Input{})
	}
	if scene := s.Stage().CutScene; !reflect.DeepEqual(scene, CutScene{}) || len(s.drawn("extra.sheet")) > 0 {
		t.Errorf("left %+v", s.Stage())
	}
}

func TestSyncCountsFromTheMusic(t *testing.T) {
	for _, filler := range []string{"wait 1", "wait 70", "camera b.kid"} {
		s := twoMaps(t)
		before := s.state.Ticks
		s.begin("music tune; " + filler + "; sync 100; say hello")
		if took := s.state.Ticks - before; took != 100 {
			t.Errorf("after %q it came at %d", filler, took)
		}
	}
}

func TestStagingIsChecked(t *testing.T) {
	for script, want := range map[string]string{
		"camera b.nobody": "no place", "camera nobody": "no thing", "pan b.kid 30": "only things on", "pan post 0": "from 1 to 999",
		"light puce": "no colour", "light gold 101": "from 1 to 100", "glow post puce": "no colour", "emit rain": "no emitter",
		"emit notes nobody": "no thing", "gather post": "too few", "sync 99999": "from 1 to",
	} {
		_, err := compile(t, mapOf("a", "Sp", "things.post = {at = 'p', talk = '"+script+"'}")+mapOf("b", "Sk", "things.kid.at = 'k'"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestTheHallOfFameKeepsTheFirstAndTheLatest(t *testing.T) {
	s := twoMaps(t)
	s.script("fame")
	s.wantHeard("")
	s.state.Party = []battle.Creature{{ID: "one", Species: "cub", Nickname: "Moss"}}
	for level := range maxTriumphs + 5 {
		s.state.Party[0].Level = level + 1
		s.script("honour")
	}
	stored, err := json.Marshal(s.state.Clone())
	must(t, err)
	var loaded State
	must(t, json.Unmarshal(stored, &loaded))
	fame := loaded.Fame
	if !fame.InRange() || len(fame) != maxTriumphs || fame[0].Number != 1 || fame[1].Number != 7 {
		t.Fatalf("kept %+v", fame)
	}
	if got, want := fame[maxTriumphs-1].Team[0], (battle.Creature{Species: "cub", Nickname: "Moss", Level: 25}); !reflect.DeepEqual(got, want) {
		t.Errorf("the latest is %+v", got)
	}
	if append(fame, fame[0]).InRange() || (HallOfFame{{Number: 1, Team: make([]battle.Creature, 7)}}).InRange() {
		t.Error("more than a game writes is in range")
	}
}
