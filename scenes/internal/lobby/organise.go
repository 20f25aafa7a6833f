package lobby

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/protocol"
	"linklings/scenes/internal/browse"
)

func (t *Tab) start(f *game.Frame) {
	var start protocol.TourStart
	if t.visit.seeds != nil {
		start.Seeds = t.seedOrder()
	}
	begin := func(*game.Frame) { t.request(start, nil) }
	if t.state.Tour.Stage == protocol.CheckingIn {
		begin = confirm(f.T("online.organise.really_start"), f.T("online.tour.start"), begin)
	}
	begin(f)
}

// organise shows the organiser's powers over the whole tournament.
func (t *Tab) organise(f *game.Frame) {
	f.Push(game.Dialog(f.T("online.organise.title"), func(f *game.Frame, c *game.Column) {
		tour := t.state.Tour
		if !t.organising() {
			f.Pop()
			return
		}
		if chosen := t.visit.seeds != nil; tour.Bracket == nil && c.Toggle(f.T("online.organise.seeding"), &chosen) {
			if t.visit.seeds = nil; chosen {
				t.visit.seeds = t.seedOrder()
			}
		}
		if locked := tour.Locked; c.Toggle(f.T("online.organise.lock"), &locked) {
			t.request(protocol.TourLock{Locked: locked}, nil)
		}
		if paused := tour.Paused; tour.Bracket != nil && c.Toggle(f.T("online.organise.pause"), &paused) {
			t.request(protocol.TourPause{Paused: paused}, nil)
		}
		recode, closing := f.T("online.organise.recode"), f.T("online.organise.close")
		switch c.Buttons(recode, closing) {
		case 0:
			f.Pop()
			f.Push(game.Ask(f.T("online.organise.really_recode"), recode, func(*game.Frame) { t.request(protocol.TourRecode{}, t.showInvite) }))
		case 1:
			f.Pop()
			f.Push(game.Ask(f.T("online.organise.really_close"), closing, func(*game.Frame) { t.request(protocol.TourClose{}, nil) }))
		}
		c.Note(f.T("online.organise.help"))
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

// askBots offers to fill the field up to each of the usual sizes.
func (t *Tab) askBots(f *game.Frame, content *loader.Content) {
	tour := t.state.Tour
	adding := func(n int) func(*game.Frame) { return func(f *game.Frame) { t.addBots(f, content, tour.Rule, n) } }
	actions := []action{{label: f.T("online.bots.one"), do: adding(1)}}
	for size := 4; size <= tour.Settings.Format.MaxEntrants() && len(actions) < 5; size *= 2 {
		if size > len(tour.Players) {
			actions = append(actions, action{label: f.T("online.bots.fill", "n", number(size)), do: adding(size - len(tour.Players))})
		}
	}
	f.Push(t.menu(f.T("online.tour.add_bots"), actions))
}

func (t *Tab) addBots(f *game.Frame, content *loader.Content, rule battle.Rule, count int) {
	var taken []string
	if t.state.Tour != nil {
		for _, p := range t.state.Tour.Players {
			taken = append(taken, p.Name)
		}
	}
	names, c, seed := strings.Fields(f.T("online.bots.names")), t.client, rand.IntN(1<<20)
	if c == nil || len(names) == 0 {
		return
	}
	t.attempt(func() error {
		for i := 0; count > 0; i++ {
			name := bot.Name(names, i)
			if slices.Contains(taken, name) {
				continue
			}
			party := protocol.PackParty(bot.Team(content.Rules, content.Rentals, rule, seed+i))
			if err := c.Do(t.ctx, protocol.AddBot{Name: name, Party: party}); err != nil {
				return err
			}
			count--
		}
		return nil
	}, (*game.Frame).ResetFocus)
}

func (t *Tab) export(f *game.Frame) {
	var table bytes.Buffer
	_ = t.state.Tour.Bracket.WriteCSV(&table, t.nameOf) // a buffer takes anything
	title, file := f.T("online.tour.standings"), markUTF8(table.Bytes())
	browse.Export(f, func() (string, error) { return t.app.Store.Export(title, ".csv", file) })
}

// markUTF8 puts a byte order mark before a table that is not all ASCII, or a
// spreadsheet on Windows would read José as JosÃ©.
func markUTF8(table []byte) []byte {
	if bytes.ContainsFunc(table, func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), table...)
	}
	return table
}
