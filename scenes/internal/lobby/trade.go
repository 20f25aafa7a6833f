package lobby

import (
	"context"
	"slices"

	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/trade"
)

// A source is a save that can be traded from.
type source struct {
	content *loader.Content
	info    saves.SlotInfo
}

func (t *Tab) sources(f *game.Frame, arenas ...*loader.Content) []source {
	var found []source
	for _, content := range arenas {
		slots, err := t.app.Store.Slots(teams.Shelf(content))
		if err != nil {
			f.Toast(f.Explain(err))
		}
		for _, slot := range slots {
			if slot.Err == nil && len(slot.Save.State.Party) > 0 {
				found = append(found, source{content, slot})
			}
		}
	}
	return found
}

func pickSource(f *game.Frame, title string, all []source, then func(*game.Frame, int)) {
	f.Push(game.Dialog(title, func(f *game.Frame, c *game.Column) {
		for i, s := range all {
			save, where := s.info.Save, arenaTitle(f, s.content)+" "+number(s.info.Number)
			if save.SealBroken {
				where = f.T("online.trade.seal_broken")
			}
			item := c.If(!save.SealBroken).Item(save.Title(), teams.IconSize+4)
			drawTeamRow(f, item, save.Title(), where, s.content, save.State.Party)
			if item.Pressed {
				f.Pop()
				then(f, i)
				return
			}
		}
	}))
}

func (t *Tab) openSlot(f *game.Frame, s source) (*saves.Slot, bool) {
	slot, err := t.app.Store.OpenSlot(teams.Shelf(s.content), s.info.Number)
	if err != nil {
		f.Push(game.Notice(f.Explain(err)))
	}
	return slot, err == nil
}

// A sitting is a trade's scene, with what must be let go when it closes.
type sitting struct {
	game.Scene
	release func()
}

func (s *sitting) Close() {
	if closer, ok := s.Scene.(interface{ Close() }); ok {
		closer.Close()
	}
	s.release()
}

func (t *Tab) sit(f *game.Frame, content *loader.Content, scene game.Scene, release func()) {
	t.pushIn(f, content, &sitting{scene, release})
	f.Guard(func(f *game.Frame, err error) {
		t.app.Log.Error("the trade failed", "error", err)
		f.Push(game.Notice(f.T("online.arena.broke")))
	})
}

// tradeOwn trades between two of the player's saves.
func (t *Tab) tradeOwn(f *game.Frame) {
	all := t.sources(f, t.arenas...)
	if len(all) < 2 {
		f.Push(game.Notice(f.T("online.own_trade.too_few")))
		return
	}
	pickSource(f, f.T("online.own_trade.first"), all, func(f *game.Frame, i int) {
		others := slices.Concat(all[:i], all[i+1:])
		pickSource(f, f.T("online.own_trade.second"), others, func(f *game.Frame, j int) {
			first, ok := t.openSlot(f, all[i])
			if !ok {
				return
			}
			second, ok := t.openSlot(f, others[j])
			if !ok {
				first.Close()
				return
			}
			seats := [2]trade.Seat{{Content: all[i].content, Slot: first}, {Content: others[j].content, Slot: second}}
			t.sit(f, all[i].content, trade.Between(t.app, seats, func(*game.Frame) {}), func() { first.Close(); second.Close() })
		})
	})
}

// readyToTrade has the player choose a save, which says that they are ready.
func (t *Tab) readyToTrade(f *game.Frame, content *loader.Content) {
	all := t.sources(f, content)
	if len(all) == 0 {
		f.Push(game.Notice(f.T("online.trade.no_save", "game", arenaTitle(f, content))))
		return
	}
	pickSource(f, f.T("online.own_trade.first"), all, func(f *game.Frame, i int) {
		if slot, ok := t.openSlot(f, all[i]); ok {
			slot.Close()
			t.visit.source = &all[i]
			t.request(protocol.RoomReady{}, nil)
		}
	})
}

// openTrade sits the player down to trade. Getting up leaves the room, and so
// does a game that was relaunched mid-sitting: its journal settles what was promised.
func (t *Tab) openTrade(f *game.Frame, g *client.Game) {
	side, playing := g.Side()
	var slot *saves.Slot
	if playing && t.visit.source != nil {
		slot, _ = t.openSlot(f, *t.visit.source)
	}
	if slot == nil {
		t.request(protocol.RoomLeave{}, nil)
		return
	}
	ctx, hangUp := context.WithCancel(t.ctx)
	content := t.visit.source.content
	config := link.TradeConfig{Token: g.Start.Match, Side: side, Channel: g.Open(ctx), Decider: t.state.Decider()}
	scene := trade.Online(t.app, content, slot, config, g.Room.Players[1-side].Name, func(*game.Frame) { t.request(protocol.RoomLeave{}, nil) })
	t.sit(f, content, scene, func() { hangUp(); slot.Close() })
}
