package table

import (
	"context"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/trade"
)

// Trades opens sittings, in a trade room or between two of the player's saves.
type Trades struct {
	conn    *connection.Connection
	library *library.Library
	source  *source // the save to trade from in this room
}

// NewTrades makes one.
func NewTrades(conn *connection.Connection, lib *library.Library) *Trades {
	return &Trades{conn: conn, library: lib}
}

// A source is a save that can be traded from.
type source struct {
	content *loader.Content
	info    saves.SlotInfo
}

// listSources reads the saves of some arenas, and gives those that have a creature to offer.
func (t *Trades) listSources(f *game.Frame, arenas []*loader.Content, then func(*game.Frame, []source)) {
	store := t.conn.App.Store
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
			save, where := s.info.Save, library.ArenaTitle(f, s.content)+" "+strconv.Itoa(s.info.Number)
			if save.SealBroken {
				where = f.T("online.trade.seal_broken")
			}
			item := c.If(!save.SealBroken).Item(save.Title(), teams.IconSize+4)
			library.DrawTeamRow(f, item, save.Title(), where, s.content, save.State.Party)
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

func (t *Trades) pushSitting(f *game.Frame, content *loader.Content, scene game.Scene, release func()) {
	t.library.PushIn(f, content, &sitting{scene, release})
	t.conn.App.Guard(f, "online.arena.broke")
}

// BetweenOwnSaves trades between two of the player's saves.
func (t *Trades) BetweenOwnSaves(f *game.Frame) {
	t.listSources(f, t.library.Arenas, func(f *game.Frame, all []source) {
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

func (t *Trades) tradeBetween(f *game.Frame, a, b source) {
	store := t.conn.App.Store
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
		t.pushSitting(f, a.content, trade.Between(t.conn.App, seats, func(*game.Frame) {}), func() { first.Close(); second.Close() })
	})
}

// GetReady has the player choose a save, which says that they are ready.
func (t *Trades) GetReady(f *game.Frame, content *loader.Content) {
	store := t.conn.App.Store
	t.listSources(f, []*loader.Content{content}, func(f *game.Frame, all []source) {
		if len(all) == 0 {
			f.Push(game.Notice(f.T("online.trade.no_save", "game", library.ArenaTitle(f, content))))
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
				t.source = &all[i]
				t.conn.Request(protocol.RoomReady{}, nil)
			})
		})
	})
}

// open sits the player down to trade. Getting up leaves the room, and so
// does a game that was relaunched mid-sitting: its journal settles what was promised.
func (t *Trades) open(f *game.Frame, g *client.Match) {
	side, playing := g.Side()
	store, from, decider := t.conn.App.Store, t.source, t.conn.State.Decider()
	leave := func(*game.Frame) { t.conn.Request(protocol.RoomLeave{}, nil) }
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
		ctx, hangUp := context.WithCancel(t.conn.Context)
		config := link.TradeConfig{Token: g.Start.Match, Side: side, Channel: g.Open(ctx), Decider: decider}
		g.Introduce(linkbook.Of(store, &slot.Save).Card)
		scene := trade.Online(t.conn.App, from.content, slot, config, func() linkbook.Peer { return peerIn(g) }, leave)
		t.pushSitting(f, from.content, scene, func() { hangUp(); slot.Close() })
	})
}
