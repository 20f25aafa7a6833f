package overworld_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/overworld"
)

const (
	chimesHome  = "starter chime1 chime2 chime3 chimes"
	stonesWoken = " woke_hearthwick woke_clover_way woke_fernwhistle woke_windle_down woke_delve_deep woke_rime_pass woke_shingle_strand woke_reed_walk"
)

// startAt begins in a place with some flags set, and the little stone in the bag.
func startAt(t *testing.T, place world.Place, flags string, options ...drive.Option) *hands {
	t.Helper()
	state := world.State{Name: "Wren", Place: place, Flags: map[string]int{}, Bag: map[string]int{"little_stone": 1}}
	for flag := range strings.FieldsSeq(flags) {
		state.Flags[flag] = 1
	}
	h, _ := takeOver(drive.Start(t, func(a *app.App) game.Scene {
		for species := range strings.FieldsSeq("pyrondo glacimuff thundrel ringmorel carillug ourodrake") {
			c, err := a.Content.Rules.NewCreature(species, 44, battle.DVs{})
			must(t, err)
			c.ID = species
			state.Party = append(state.Party, c)
		}
		slot, err := a.Store.NewSlot(saves.Shelf{Edition: a.Content.Edition}, 1, state)
		must(t, err)
		return overworld.New(a, a.Content, slot)
	}, options...))
	h.Player.Tick(20)
	return h
}

var atTheHollow = world.Place{Map: "stone_isle", X: 24, Y: 9, Facing: world.Up}

func (h *hands) readOn() {
	h.Tap(game.Confirm)
	for h.Adventure().Prompt() != nil || !h.Adventure().Free() && !h.Adventure().KeepsTime() {
		h.Tap(game.Confirm)
	}
}

func TestTheThirteenthWaitsForAllTwelve(t *testing.T) {
	h := startAt(t, atTheHollow, chimesHome+strings.TrimSuffix(stonesWoken, " woke_reed_walk"))
	h.readOn()
	if state := h.Adventure().State(); state.Flags["thirteen"] != 0 || state.Bag["little_stone"] != 1 || h.Adventure().StonesAwake() != 11 {
		t.Errorf("went on with %+v", state)
	}
}

func TestOldFlagsWakeTheirStones(t *testing.T) {
	h := startAt(t, atTheHollow, "")
	for flags, want := range map[string]int{"": 0, "chime1": 1, chimesHome: 4, chimesHome + " thirteen": 12} {
		clear(h.Adventure().State().Flags)
		for flag := range strings.FieldsSeq(flags) {
			h.Adventure().State().Flags[flag] = 1
		}
		if got := h.Adventure().StonesAwake(); got != want {
			t.Errorf("%q wakes %d, want %d", flags, got, want)
		}
	}
}

// At any game speed, each stone is in view from the start of its phrase.
func TestTheTourKeepsTimeWithTheSongUnlessHurried(t *testing.T) {
	const opening, phrase = 122.7, 327.27 // frames
	h := startAt(t, atTheHollow, chimesHome+stonesWoken, drive.Options(func(o *saves.Options) { o.GameSpeed = 3 }))
	g := h.Adventure()
	h.readOn()
	frames := 0
	for i, stone := range g.AppendStones(nil)[:3] {
		for g.Stage().InView != stone.Map && frames < 2000 {
			h.Player.Tick(1)
			frames++
		}
		if late := float64(frames) - opening - phrase*float64(i); late < -20 || late > 5 {
			t.Fatalf("%s came %.0f frames after its phrase", stone.Map, late)
		}
	}
	var seen []string
	frames = 0
	h.Hold(game.Confirm, func() bool {
		frames++
		seen = slices.Compact(append(seen, g.Stage().InView))
		return g.Prompt() != nil
	})
	if len(seen) != 13 || !slices.Equal(seen[10:], []string{"stone_isle", "saltloop", "stone_isle"}) || frames > 900 || g.State().Place != atTheHollow {
		t.Errorf("hurried through %v in %d frames, to %v", seen, frames, g.State().Place)
	}
}

func TestTheSongsPagePlaysOnlyTheStonesThatAreAwake(t *testing.T) {
	h := startAt(t, atTheHollow, "starter chime1 woke_hearthwick woke_fernwhistle")
	h.menu("world.menu.map")
	h.Shot("song-chart")
	h.Press(h.T("song.title"))
	h.See("3/12")
	var heard []string
	for range 4 {
		heard = append(heard, overworld.Singing(h.Screen().Top))
		h.Player.Tick(world.PhraseTicks)
	}
	if want := strings.Fields("song.hearthwick song.barleycross song.fernwhistle song.hearthwick"); !slices.Equal(heard, want) {
		t.Errorf("heard %v", heard)
	}
	h.Click(h.T("map.fernwhistle"))
	h.Player.Tick(60)
	if h.Shot("song-page"); overworld.Singing(h.Screen().Top) != "song.fernwhistle" {
		t.Errorf("a click plays %s", overworld.Singing(h.Screen().Top))
	}
}

func TestTheHallOfFamePresentsTheTeamAndKeepsIt(t *testing.T) {
	h := startAt(t, world.Place{Map: "ring_hall", X: 8, Y: 11, Facing: world.Left}, chimesHome+" thirteen champion", drive.Pad())
	state := h.Adventure().State()
	open := func() {
		h.Until("the hall opens", func() bool { h.Tap(game.Confirm); return h.Sees(h.T("fame.title")) })
	}
	open()
	for _, c := range state.Party {
		h.See(h.T("species." + c.Species))
		h.Tap(game.Confirm)
	}
	h.See(h.T("fame.keeper", "player", "Wren"))
	h.Player.Tick(60)
	h.Shot("fame-team")
	h.Press(h.T("fame.leave"))
	h.Until("the player is free", h.Adventure().Free)

	state.Party = state.Party[1:]
	open()
	h.Press(h.T("fame.again"))
	h.See(h.T("species.pyrondo"))
	if len(state.Fame) != 1 {
		t.Errorf("looking made %d triumphs", len(state.Fame))
	}
}

func meanLevel(picture *image.RGBA) (sum float64) {
	for _, channel := range picture.Pix {
		sum += float64(channel)
	}
	return sum / float64(255*len(picture.Pix))
}

func TestNoScriptCanMakeLightStrobe(t *testing.T) {
	dir := t.TempDir()
	mod := filepath.Join(dir, "mods", "yard")
	must(t, os.CopyFS(mod, os.DirFS("testdata/yard")))
	strobe := strings.Repeat("light white 100; wait 5; light dark 100; wait 5; ", 40)
	must(t, os.WriteFile(filepath.Join(mod, "data", "z.toml"), []byte("[patch.maps.stone_isle.things.gap]\ntalk = '"+strobe+"'"), 0o600))
	h := startAt(t, atTheHollow, "", drive.Dir(dir), drive.Window(640, 480), drive.Options(hurried))
	h.Tap(game.Confirm)
	var levels []float64
	for range 16 {
		h.Player.Tick(5)
		levels = append(levels, meanLevel(h.Stage()))
	}
	turns := 0
	for i := 2; i < len(levels); i++ {
		if (levels[i]-levels[i-1])*(levels[i-1]-levels[i-2]) < 0 {
			turns++
		}
	}
	if turns > 2 || slices.Max(levels)-slices.Min(levels) < 0.2 {
		t.Errorf("in 80 frames, the light went %.2f", levels)
	}
}
