package fight

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"regexp"
	"slices"
	"testing"

	"linklings/assets"
	"linklings/assets/animation"
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

var contactSheet = flag.String("contact-sheet", "", "draw the moves whose ids match this to .build/shots/moves-NN.png")

// A rehearsal is a battle with two creatures in play, in which a test can have anything happen.
type rehearsal struct {
	*drive.Player
	scene *scene
}

func rehearse(t testing.TB, edition string, options ...drive.Option) rehearsal {
	var r rehearsal
	r.Player = onEdition(t, edition, func(_ *game.Frame, a *app.App) game.Scene {
		r.scene = newScene(a, setup{feed: silence{}})
		r.scene.show.opened = curtainTicks
		for side, species := range []string{"kindlet", "sploop"} {
			who := &battle.Portrait{Species: species, Level: 5, HP: 20, MaxHP: 20}
			r.scene.show.tableau.Apply(battle.Event{Kind: battle.EventEnter, Side: side, Who: who})
		}
		return r.scene
	}, append(options, drive.Window(640, 480))...)
	r.Tick(2)
	return r
}

// use is the events of a move that works.
func use(move battle.Move, side int) []battle.Event {
	events := []battle.Event{{Kind: battle.EventMove, Line: "battle.move", Side: side, Move: move.ID, Type: move.Type}}
	if move.Power > 0 {
		events = append(events, battle.Event{Kind: battle.EventHit, Side: 1 - side, HP: 15, Effectiveness: 100})
	}
	return events
}

// eachMove calls do once for every move, in the first edition that has it, by type and then power.
func eachMove(t testing.TB, do func(rehearsal, battle.Move)) {
	seen := map[string]bool{}
	for _, edition := range assets.Editions() {
		r, moves := rehearse(t, edition), slices.Clone(must(loader.Edition(edition)).Rules.Dataset().Moves)
		slices.SortStableFunc(moves, func(a, b battle.Move) int { return cmp.Or(cmp.Compare(a.Type, b.Type), a.Power-b.Power) })
		for _, move := range moves {
			if !seen[move.ID] {
				seen[move.ID] = true
				do(r, move)
			}
		}
	}
}

// TestContactSheet gives each move a row: four frames of the near creature using it, and one of the far.
func TestContactSheet(t *testing.T) {
	if *contactSheet == "" {
		t.Skip("make contact-sheet runs it")
	}
	const movesPerPage, framesPerMove = 8, 5
	cell, wanted := image.Pt(game.StageWidth, fieldArea.Dy()+20), regexp.MustCompile(*contactSheet) // with the line that names it
	var pages []*image.RGBA
	frames := 0
	eachMove(t, func(r rehearsal, move battle.Move) {
		if !wanted.MatchString(move.ID) {
			return
		}
		for side, ticks := range [][]int{{14, 25, 35, 47}, {31}} {
			r.scene.show.add(use(move, side))
			for tick := range 2 * animation.Ticks { // the second half lets its flashes stop counting
				r.Tick(1)
				if !slices.Contains(ticks, tick) {
					continue
				}
				if frames%(movesPerPage*framesPerMove) == 0 {
					pages = append(pages, image.NewRGBA(game.Rect(0, 0, cell.X*framesPerMove, cell.Y*movesPerPage)))
				}
				place := game.Rect(frames%framesPerMove*cell.X, frames/framesPerMove%movesPerPage*cell.Y, cell.X-2, cell.Y)
				draw.Draw(pages[len(pages)-1], place, r.Stage(), image.Point{}, draw.Src)
				frames++
			}
		}
	})
	const folder = "../../../.build/shots"
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for i, page := range pages {
		file := must(os.Create(fmt.Sprintf("%s/moves-%02d.png", folder, i+1)))
		if err := errors.Join(png.Encode(file, page), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
}
