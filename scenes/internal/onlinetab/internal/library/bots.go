package library

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/protocol"
)

// AskBots offers one bot, or enough to fill a tournament to one of some sizes, at a strength.
func (l *Library) AskBots(f *game.Frame, title string, content *loader.Content, rule battle.Rule, sizes ...int) {
	strength := cmp.Or(l.botStrength, protocol.Skilled)
	f.Push(game.Dialog(title, func(f *game.Frame, c *game.Column) {
		game.Choose(c, f.T("online.bots.strength"), &strength, func(s protocol.Strength) string {
			return f.T("online.bots.strength_name", "id", string(s))
		}, protocol.Strengths()...)
		count := 0
		if c.Button(f.T("online.bots.one")) {
			count = 1
		}
		for _, size := range sizes {
			if tour := l.conn.State.Tour; tour != nil && c.If(size > len(tour.Players)).Button(f.T("online.bots.fill", "n", strconv.Itoa(size))) {
				count = size - len(tour.Players)
			}
		}
		if count > 0 {
			f.Pop()
			l.botStrength = strength
			l.addBots(f, content, rule, count)
		}
	}))
}

// addBots seats bots with rental teams in the venue.
func (l *Library) addBots(f *game.Frame, content *loader.Content, rule battle.Rule, count int) {
	var taken []string
	if l.conn.State.Tour != nil {
		for _, p := range l.conn.State.Tour.Players {
			taken = append(taken, p.Name)
		}
	}
	names, c, seed := strings.Fields(f.T("online.bots.names")), l.conn.Client, rand.IntN(1<<20)
	strength := l.botStrength
	if c == nil || len(names) == 0 {
		return
	}
	l.conn.Attempt(func() error {
		for i := 0; count > 0; i++ {
			name := bot.Name(names, i)
			if slices.Contains(taken, name) {
				continue
			}
			party := protocol.PackParty(bot.Team(content.Rules, content.Rentals, rule, seed+i))
			if err := c.Do(l.conn.Context, protocol.AddBot{Name: name, Party: party, Strength: strength}); err != nil {
				return err
			}
			count--
		}
		return nil
	}, (*game.Frame).ResetFocus)
}
