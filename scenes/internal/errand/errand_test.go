package errand_test

import (
	"errors"
	"testing"

	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/errand"
)

func TestMain(m *testing.M) { drive.Main(m) }

// A desk has one button, whose work ends on a later frame, under a notice.
type desk struct {
	result   error
	waited   int
	release  chan struct{}
	finished int
}

func (*desk) Surface() game.Surface { return game.Desk }

func (d *desk) Run(f *game.Frame) {
	if f.Button(game.Rect(0, 0, 80, 17), "Work", true) {
		d.waited, d.release = 0, make(chan struct{})
		errand.Run(f, func() error { <-d.release; return d.result }, func(*game.Frame) { d.finished++ })
	}
	if d.waited++; d.release != nil && d.waited == 30 {
		f.Push(game.Notice("Meanwhile"))
		close(d.release)
	}
}

func TestFramesGoOnAndTheOutcomeWaitsItsTurn(t *testing.T) {
	d := &desk{}
	p := drive.Start(t, func(*app.App) game.Scene { return d })
	p.Press("Work")
	if p.Tick(100); !p.Sees("Meanwhile") || d.finished != 0 {
		t.Fatal("the errand closed a notice that was not read")
	}
	p.Press("OK")
	d.result = errors.New("the disk is full")
	p.Press("Work")
	p.Press("OK")
	if p.See("the disk is full"); d.finished != 1 {
		t.Errorf("one errand of two worked, and %d went on", d.finished)
	}
}

// A guardian asks for work that panics.
type guardian struct{ asked bool }

func (*guardian) Surface() game.Surface { return game.Desk }

func (g *guardian) Run(f *game.Frame) {
	if !g.asked {
		g.asked = true
		errand.Run(f, func() error { panic("a bug") }, nil)
		f.Guard(func(f *game.Frame, _ error) { f.Push(game.Notice("Contained")) })
	}
}

func TestAGuardContainsAPanicInTheWork(t *testing.T) {
	drive.Start(t, func(*app.App) game.Scene { return &guardian{} }).See("Contained")
}
