// Package lobby is the launcher's ONLINE tab: getting on to a relay, its lobby,
// and its rooms and tournaments. It also looks after the game's one
// connection, whatever is on screen.
package lobby

import (
	"context"
	"errors"
	"image"
	"sync"

	"linklings/game"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/arena"
)

// A page is what the tab shows, which follows from where the player is.
type page int

const (
	doorPage page = iota
	waitPage
	hallPage
	formPage
	roomPage
	tourPage
)

// Tab is the ONLINE tab.
type Tab struct {
	app *app.App
	// ctx ends when the game does.
	ctx     context.Context
	workers sync.WaitGroup
	// finished carries work that was done off the frame back to it.
	finished chan func(*game.Frame)
	busy     int    // how much of that work the player is waiting for
	pressed  string // the last action, which a second press meanwhile does not repeat

	memory *memory
	arenas arena.Installed
	// surveyed is unset by a stay in another tab, which may install a cart.
	surveyed bool
	// second marks a second copy of the game on one data folder. It is a player
	// of its own, and neither takes up nor stores a seat.
	second bool
	hosted *hosted
	client *client.Client
	// state is the client's, as of this tick.
	state client.State
	// invite is the one being followed; its code is used up on connecting.
	invite  protocol.Invite
	problem error       // why the last connection ended
	entry   saves.Entry // to the player's latest tournament

	page   page
	seenAt int // the tick on which the tab was last on screen
	// inBattleAt is the tick on which a link battle last was.
	inBattleAt int
	hall       hall
	form       *form // while the player is making a room or tournament
	setup      setup
	visit      visit
	arena      *arena.Arena
	// leftArena is the last tick on which it was up.
	leftArena int
	calling   bool // a summons is on screen
}

// New makes the tab. It goes back online if the game was closed in a room or
// while hosting, or was started with an invite.
func New(a *app.App) *Tab {
	ctx, cancel := context.WithCancel(context.Background())
	t := &Tab{app: a, ctx: ctx, finished: make(chan func(*game.Frame), 16), setup: usualSetup(), seenAt: -1}
	var unread error
	t.memory, unread = recall(a.Store)
	t.finished <- func(f *game.Frame) {
		if t.wake(f); unread != nil {
			f.Toast(f.Explain(unread))
		}
	}
	t.workers.Go(t.keepMemory)
	release, err := a.Store.ClaimOnline()
	if t.second = errors.Is(err, saves.InUse); err == nil {
		a.OnClose(release)
	}
	a.Signal = t.drawSignalInBattle
	a.EveryTick(t.tick)
	a.WarnBeforeQuit(t.quitWarning)
	a.OnClose(func() {
		cancel()
		t.endGlance()
		t.workers.Wait()
		if c := t.letGo(); c != nil {
			c.Close()
		}
		t.hosted.close(a.Log, (*relay.Relay).Close)
		if err := t.memory.write(); err != nil {
			a.Log.Warn("online play was not remembered", "error", err)
		}
	})
	return t
}

// Run draws the tab.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	if !t.surveyed {
		t.survey()
	}
	if t.nameless() {
		if !f.Covered() {
			t.nameFromSave(f)
		}
		t.page = waitPage // so that the focus moves into the page that follows
		return
	}
	t.seenAt = f.Ticks()
	if now := t.currentPage(); now != t.page {
		t.page = now
		f.ResetFocus()
	}
	switch t.page {
	case doorPage:
		t.door(f, card)
	case waitPage:
		t.wait(f, card)
	case hallPage:
		t.runHall(f, card)
	case formPage:
		t.runForm(f, card)
	case roomPage:
		t.room(f, card)
	case tourPage:
		t.tour(f, card)
	}
}

func (t *Tab) currentPage() page {
	switch {
	case t.client == nil && t.busy == 0:
		return doorPage
	case t.client == nil || t.state.Status == client.Connecting || t.arenas == nil:
		return waitPage
	case t.state.Tour != nil:
		return tourPage
	case t.state.Room != nil:
		return roomPage
	case t.form != nil:
		return formPage
	}
	return hallPage
}

func (t *Tab) onScreen(f *game.Frame) bool { return t.seenAt == f.Ticks() }

// background does slow work off the frame. Unlike Frame.Go, what the work
// returns is called whichever scene is on screen by then.
func (t *Tab) background(work func() func(*game.Frame)) {
	t.workers.Go(func() {
		if then := work(); then != nil {
			t.onFrame(then)
		}
	})
}

// onFrame has a worker's sequel called on a later tick.
func (t *Tab) onFrame(then func(*game.Frame)) {
	select {
	case t.finished <- then:
	case <-t.ctx.Done():
	}
}

// attempt does work that the player waits for, and tells them if it fails.
// then, which may be nil, follows success.
func (t *Tab) attempt(work func() error, then func(*game.Frame)) {
	t.busy++
	t.background(func() func(*game.Frame) {
		err := work()
		return func(f *game.Frame) {
			t.busy--
			t.refresh(f)
			if err != nil {
				f.Sound("ui.refuse")
				f.Push(game.Notice(f.Explain(err)))
			} else if then != nil {
				then(f)
			}
		}
	})
}

// request attempts a request to the relay.
func (t *Tab) request(m wire.Message, then func(*game.Frame)) {
	if c := t.client; c != nil {
		t.attempt(func() error { return c.Do(t.ctx, m) }, then)
	}
}

// mention makes a request that the player need not hear of, even if it fails.
func (t *Tab) mention(m wire.Message) {
	if c := t.client; c != nil {
		t.workers.Go(func() { _ = c.Do(t.ctx, m) })
	}
}

func (t *Tab) survey() {
	dir := t.app.Store.Dir()
	t.surveyed = true
	t.background(func() func(*game.Frame) {
		all, err := arena.Survey(dir)
		return func(f *game.Frame) {
			if t.arenas = all; err != nil {
				f.Toast(f.Explain(err))
			}
		}
	})
}

// keepMemory writes each change to the disk, until the game ends.
func (t *Tab) keepMemory() {
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-t.memory.changed:
		}
		if err := t.memory.write(); err != nil {
			t.onFrame(func(f *game.Frame) { f.Toast(f.Explain(err)) })
		}
	}
}
