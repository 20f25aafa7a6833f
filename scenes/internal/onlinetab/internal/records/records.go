// Package records shows what a relay remembers: its ladders, its players'
// profiles and its past events.
package records

import (
	"context"
	"image"
	"strconv"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/quick"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Records opens the screens.
type Records struct {
	conn    *connection.Connection
	library *library.Library
	quick   *quick.Play
	// announced is the replay of the last game whose rating was asked for.
	announced string
}

// New makes them.
func New(conn *connection.Connection, lib *library.Library, play *quick.Play) *Records {
	return &Records{conn: conn, library: lib, quick: play}
}

// Actions are the lobby's ways in.
func (r *Records) Actions(f *game.Frame) []widgets.Action {
	return []widgets.Action{
		{Label: f.T("records.ladder.title"), Do: r.openOwnLadder},
		{Label: f.T("records.profile.title"), Do: r.openOwnProfile},
		{Label: f.T("records.events.title"), Do: r.openEvents},
	}
}

// fetch has the player wait for an answer. missing is the key of what they are told if there is no such thing.
func fetch[Q, A any](r *Records, f *game.Frame, ask func(*client.Client, context.Context, Q) (A, error), question Q, missing string, then func(*game.Frame, A)) {
	relay := r.conn.Client
	if relay == nil {
		errand.Failed(f, client.Offline)
		return
	}
	var answer A
	var absent bool
	errand.Run(f, func() (err error) {
		answer, err = ask(relay, r.conn.Context, question)
		absent = client.RefusedFor(err, protocol.NotFound)
		if absent {
			return nil
		}
		return err
	}, func(f *game.Frame) {
		if absent {
			f.Push(game.Notice(f.T(missing)))
		} else {
			then(f, answer)
		}
	})
}

func ladderText(f *game.Frame, l protocol.Ladder) string {
	return widgets.Dotted(f.T("online.edition", "id", l.Edition), queueText(f, l.Queue))
}

func queueText(f *game.Frame, q protocol.Queue) string {
	return f.T("quick.queue_name", "id", string(q))
}

func seasonText(f *game.Frame, number int) string {
	return f.T("records.season", "n", strconv.Itoa(number))
}

// scoreText gives wins and losses, and draws if there are any.
func scoreText(r protocol.Record) string {
	text := strconv.Itoa(r.Wins) + "-" + strconv.Itoa(r.Losses)
	if r.Draws > 0 {
		text += "-" + strconv.Itoa(r.Draws)
	}
	return text
}

func dateText(at protocol.Time) string { return time.UnixMilli(int64(at)).Format(time.DateOnly) }

// ratingText marks a provisional rating with a question mark.
func ratingText(r protocol.Rating) string {
	if r.Provisional {
		return strconv.Itoa(r.Rating) + "?"
	}
	return strconv.Itoa(r.Rating)
}

// putRight writes text at the right of r, and returns the room that is left.
func putRight(f *game.Frame, r image.Rectangle, width int, ink game.Colour, text string) image.Rectangle {
	place, rest := game.CutRight(r, max(width, f.Width(text)+6))
	f.TextIn(place, game.AlignRight, ink, text)
	return rest
}

// putRank writes a rank at the left of r, beside a cup for the first three, and returns the room that is left.
func putRank(f *game.Frame, r image.Rectangle, ink game.Colour, rank int) image.Rectangle {
	place, rest := game.CutLeft(r, 28)
	drawCup(f, place.Min.X, place.Min.Y+(place.Dy()-9)/2, rank)
	place.Max.X -= 5
	f.TextIn(place, game.AlignRight, ink, strconv.Itoa(rank))
	return rest
}

// drawCup draws one of gold, silver or bronze, and none for a lower place.
func drawCup(f *game.Frame, x, y, place int) {
	tints := []game.Colour{0, game.Snow2.Alpha(170), game.Cream1.Alpha(170)}
	if place >= 1 && place <= len(tints) {
		f.DrawWith("icon.cup", x, y, game.Look{Cover: tints[place-1]})
	}
}

// turnPage adds the buttons of a list that has several pages, and gives the step that was asked for.
func turnPage(f *game.Frame, c *game.Column, page int, more bool) int {
	if page == 0 && !more {
		return 0
	}
	row := c.Row(f.RowHeight())
	back, next := f.Button(game.Cell(row, 2, 1, 2, 0), "←", page > 0), f.Button(game.Cell(row, 2, 1, 2, 1), "→", more)
	switch {
	case back:
		return -1
	case next:
		return 1
	}
	return 0
}
