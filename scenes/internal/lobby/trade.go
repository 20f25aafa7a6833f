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
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/trade"
)

// A source is a save that can be traded from.
type source struct {
	content *loader.Content
	info    saves.SlotInfo
}

// listSources reads the saves of some arenas, and gives those that have a creature to offer.
func (t *Tab) listSources(f *game.Frame, arenas []*loader.Content, then func(*game.Frame, []source)) {
	store := t.app.Store
	var found []source
	errand.Run(f, func() error {
		for _, content := range arenas {
			slots, err := store.Slots(teams.Shelf(content))
			if err != nil {
				return err
			}
			for _, slot := range slots {
				if slot.Err == nil && len(slot.Save.State.Party) > 0 {
					found = append(found, source{content, slot})
				}
			}
		}
		return nil
	}, func(f *game.Frame) { then(f, found) })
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

func (s source) open(store *saves.Store) (*saves.Slot, error) {
	return store.OpenSlot(teams.Shelf(s.content), s.info.Number)
}

// A sitting is a trade's scene, with what must be let go when it closes.
type sitting struct {
	game.Scene
	release func()
}

func (s *sitting) Close() (finish func()) {
	var inner func()
	if closer, ok := s.Scene.(game.Closer); ok {
		inner = closer.Close()
	}
	return func() {
		if inner != nil {
			inner()
		}
		s.release()
	}
}

func (t *Tab) sit(f *game.Frame, content *loader.Content, scene game.Scene, release func()) {
	t.pushIn(f, content, &sitting{scene, release})
	t.app.Guard(f, "online.arena.broke")
}

// tradeOwn trades between two of the player's saves.
func (t *Tab) tradeOwn(f *game.Frame) {
	t.listSources(f, t.arenas, func(f *game.Frame, all []source) {
		if len(all) < 2 {
			f.Push(game.Notice(f.T("online.own_trade.too_few")))
			return
		}
		pickSource(f, f.T("online.own_trade.first"), all, func(f *game.Frame, i int) {
			others := slices.Concat(all[:i], all[i+1:])
			pickSource(f, f.T("online.own_trade.second"), others, func(f *game.Frame, j int) { t.tradeBetween(f, all[i], others[j]) })
		})
	})
}

func (t *Tab) tradeBetween(f *game.Frame, a, b source) {
	store := t.app.Store
	var first, second *saves.Slot
	errand.Run(f, func() (err error) {
		if first, err = a.open(store); err != nil {
			return err
		}
		if second, err = b.open(store); err != nil {
			first.Close()
		}
		return err
	}, func(f *game.Frame) {
		seats := [2]trade.Seat{{Content: a.content, Slot: first}, {Content: b.content, Slot: second}}
		t.sit(f, a.content, trade.Between(t.app, seats, func(*game.Frame) {}), func() { first.Close(); second.Close() })
	})
}

// readyToTrade has the player choose a save, which says that they are ready.
func (t *Tab) readyToTrade(f *game.Frame, content *loader.Content) {
	store := t.app.Store
	t.listSources(f, []*loader.Content{content}, func(f *game.Frame, all []source) {
		if len(all) == 0 {
			f.Push(game.Notice(f.T("online.trade.no_save", "game", arenaTitle(f, content))))
			return
		}
		pickSource(f, f.T("online.own_trade.first"), all, func(f *game.Frame, i int) {
			errand.Run(f, func() error { // a save that is in use is refused now, and not once the other is waiting
				slot, err := all[i].open(store)
				if err == nil {
					slot.Close()
				}
				return err
			}, func(*game.Frame) {
				t.visit.source = &all[i]
				t.request(protocol.RoomReady{}, nil)
			})
		})
	})
}

// openTrade sits the player down to trade. Getting up leaves the room, and so
// does a game that was relaunched mid-sitting: its journal settles what was promised.
func (t *Tab) openTrade(f *game.Frame, g *client.Game) {
	side, playing := g.Side()
	store, from, decider := t.app.Store, t.visit.source, t.state.Decider()
	leave := func(*game.Frame) { t.request(protocol.RoomLeave{}, nil) }
	if !playing || from == nil {
		leave(f)
		return
	}
	var slot *saves.Slot
	var err error
	errand.Run(f, func() error { slot, err = from.open(store); return nil }, func(f *game.Frame) {
		if errand.Failed(f, err) {
			leave(f)
			return
		}
		ctx, hangUp := context.WithCancel(t.ctx)
		config := link.TradeConfig{Token: g.Start.Match, Side: side, Channel: g.Open(ctx), Decider: decider}
		scene := trade.Online(t.app, from.content, slot, config, g.Room.Players[1-side].Name, leave)
		t.sit(f, from.content, scene, func() { hangUp(); slot.Close() })
	})
}
