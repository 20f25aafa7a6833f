package fight

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/fight/internal/sprite"
)

var creatureSheets = flag.Bool("creature-sheets", false, "save contact sheets of the entrances and conditions in .build/shots")

// stageAtTwice is a window that holds the stage and no more.
var stageAtTwice = image.Pt(2*game.StageWidth, 2*game.StageHeight)

func entrances(near, far battle.Portrait) []battle.Event {
	return []battle.Event{{Kind: battle.EventEnter, Side: 1, Who: &far}, {Kind: battle.EventEnter, Who: &near}}
}

func fit(species string) battle.Portrait {
	return battle.Portrait{Species: species, Level: 5, HP: 20, MaxHP: 20}
}

// stances lists those that the far creature takes in some ticks.
func stances(t *testing.T, who battle.Portrait) map[sprite.Stance]bool {
	seen := map[sprite.Stance]bool{}
	p, s := staged(t, entrances(who, who), func(*saves.Options) {})
	p.Until("both have entered", s.show.idle)
	s.Over = func(f *game.Frame) { seen[s.stance(f, 1, s.creature(f, 1))] = true }
	p.Tick(300)
	return seen
}

// farLooks counts the different pictures of the far creature's corner, in a few shots.
func farLooks(p *drive.Player) int {
	looks := map[string]bool{}
	p.Resize(stageAtTwice.X, stageAtTwice.Y)
	for range 4 {
		p.Tick(17)
		shot := p.Shot("fight-idle")
		corner := image.NewRGBA(image.Rect(380, 0, 570, 170))
		draw.Draw(corner, corner.Rect, shot, corner.Rect.Min, draw.Src)
		looks[string(corner.Pix)] = true
	}
	return len(looks)
}

func TestACreatureMovesUnlessAnimationsAreOff(t *testing.T) {
	for _, on := range []bool{true, false} {
		p, s := staged(t, entrances(fit("kindlet"), fit("zipwit")), func(o *saves.Options) { o.Animations = on })
		p.Until("both have entered", s.show.idle)
		if looks := farLooks(p); (looks > 1) != on {
			t.Errorf("with animations %v, it has %d looks", on, looks)
		}
	}
}

func TestEachConditionHasAnIdleOfItsOwn(t *testing.T) {
	well := stances(t, fit("zipwit"))
	for _, status := range []battle.Status{battle.Healthy, battle.Asleep, battle.Frozen, battle.Paralysed, battle.Poisoned} {
		who := fit("zipwit")
		who.Status = status
		if status == battle.Healthy {
			who.HP = 3
		}
		own, shared := stances(t, who), 0
		for stance := range own {
			if well[stance] {
				shared++
			}
		}
		if shared*2 > len(own) {
			t.Errorf("with %q and %d HP, %d of its %d stances are a fit one's", status, who.HP, shared, len(own))
		}
	}
}

func TestAModsLonePictureIsDrawnAndBreathes(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(picture, image.Rect(10, 20, 50, 64), image.Black, image.Point{}, draw.Src)
	var file bytes.Buffer
	dir := t.TempDir()
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "mods", "block"), fstest.MapFS{
		"mod.toml":        {Data: []byte("api = 1\nid = 'block'\nname = 'Block'\nversion = '1.0.0'")},
		"art/kindlet.png": {Data: file.Bytes()},
	}); err != nil {
		t.Fatal(err)
	}
	var s *scene
	p := onEdition(t, "dawn", func(_ *game.Frame, a *app.App) game.Scene {
		s = newScene(a, setup{feed: silence{}})
		s.show.add(entrances(fit("sploop"), fit("kindlet")))
		return s
	}, drive.Dir(dir), drive.Window(stageAtTwice.X, stageAtTwice.Y))
	p.Until("both have entered", func() bool { return s != nil && s.show.idle() })
	tops := map[bool]bool{}
	for range 4 {
		p.Tick(12)
		shot := p.Shot("fight-lone-picture")
		black := func(y int) bool { return shot.RGBAAt(2*(farSpot.X+30), 2*(farSpot.Y+y)).G == 0 }
		if black(19) || !black(21) || !black(63) || black(64) {
			t.Fatal("the mod's picture is not where it stands")
		}
		tops[black(20)] = true
	}
	if len(tops) != 2 {
		t.Error("it does not breathe")
	}
}

// One of each entrance, and each idle.
var troupe = []string{"frondle", "quoitoad", "grovaram", "latchet", "sprongle", "pyrondo", "thundrel", "maelodon", "censerene"}

func TestEntrancesAndIdlesMakeNoGarbage(t *testing.T) {
	p, s := staged(t, nil, func(*saves.Options) {})
	var events []battle.Event
	ways := map[manner.Entrance]bool{}
	statuses := []battle.Status{battle.Asleep, battle.Frozen, battle.Paralysed, battle.Poisoned, battle.Burned}
	for i, species := range troupe {
		ways[p.App.Content.Manner(species).Entrance] = true
		ill := fit(species)
		ill.Status, ill.HP, ill.Shiny = statuses[i%len(statuses)], 1+i, true
		events = append(events, entrances(ill, fit(species))...)
	}
	if len(ways) != len(troupe) {
		t.Errorf("the troupe has only the entrances %v", ways)
	}
	play := func() {
		s.show.queue = events
		for !s.show.idle() {
			p.Tick(1)
		}
	}
	if places := p.Garbage(play); len(places) > 0 {
		t.Errorf("allocates at %v", places)
	}
}

func TestCreatureSheets(t *testing.T) {
	if !*creatureSheets {
		t.Skip("give -creature-sheets")
	}
	const across, width, height = 9, 220, 136
	sheet := func(name string, rows int, fill func(row int) (next func() *image.RGBA)) {
		all := image.NewRGBA(image.Rect(0, 0, across*width, rows*height))
		for row := range rows {
			next := fill(row)
			for column := range across {
				shot := next()
				for y := range height {
					for x := range width {
						// The two creatures, without what lies between them.
						all.SetRGBA(column*width+x, row*height+y, shot.RGBAAt(2*(x+16+x/110*70), 2*y))
					}
				}
			}
		}
		var file bytes.Buffer
		const folder = "../../../.build/shots/"
		if err := errors.Join(png.Encode(&file, all), os.MkdirAll(folder, 0o755), os.WriteFile(folder+name+".png", file.Bytes(), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for side, name := range []string{"entrances-near", "entrances-far"} {
		sheet(name, len(troupe), func(row int) func() *image.RGBA {
			who := fit(troupe[row])
			p, s := staged(t, []battle.Event{{Kind: battle.EventEnter, Side: side, Who: &who}}, func(*saves.Options) {})
			p.Resize(stageAtTwice.X, stageAtTwice.Y)
			p.Until("it enters", func() bool { return s.show.playing })
			return func() *image.RGBA { p.Tick(2); return p.Shot("creature") }
		})
	}
	statuses := []battle.Status{battle.Healthy, battle.Asleep, battle.Frozen, battle.Paralysed, battle.Poisoned, battle.Burned}
	sheet("conditions", len(statuses), func(row int) func() *image.RGBA {
		near, far := fit(troupe[row]), fit(troupe[len(troupe)-1-row])
		near.Status, far.Status = statuses[row], statuses[row]
		if row == 0 {
			near.HP, far.HP = 1, 1
		}
		p, s := staged(t, entrances(near, far), func(*saves.Options) {})
		p.Until("both have entered", s.show.idle)
		p.Resize(stageAtTwice.X, stageAtTwice.Y)
		return func() *image.RGBA { p.Tick(9); return p.Shot("creature") }
	})
}

func TestAShinyOneHasStripsUnlessAModDrewItsCoat(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "mods", "coat"), fstest.MapFS{
		"mod.toml":     {Data: []byte("api = 1\nid = 'coat'\nname = 'Coat'\nversion = '1.0.0'")},
		"art/coat.art": {Data: []byte("scene sploop.shiny 64,64\nrect rose3 0,0 64,64\nend")},
	}); err != nil {
		t.Fatal(err)
	}
	onEdition(t, "dawn", func(f *game.Frame, _ *app.App) game.Scene {
		if plain, shiny := f.Picture("kindlet.idle"), f.Picture("kindlet.shiny.idle"); shiny.Rect != plain.Rect || bytes.Equal(shiny.Pix, plain.Pix) {
			t.Error("a shiny one's strip is not the plain one in other hues")
		}
		if !f.HasPicture("sploop.shiny") || f.HasPicture("sploop.shiny.idle") || !f.HasPicture("sploop.back.shiny.asleep") {
			t.Error("the mod's coat does not take the place of its strip, and of that alone")
		}
		return game.Notice("")
	}, drive.Dir(dir))
}
