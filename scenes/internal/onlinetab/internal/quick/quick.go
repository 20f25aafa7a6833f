// Package quick is Play now: the button that joins a relay's queue, and the wait for an opponent.
package quick

import (
	"cmp"
	"slices"

	"linklings/assets"
	"linklings/game"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Play joins queues, and follows the player's search.
type Play struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library

	// wanted is set while the player, having pressed Play now, waits to be online.
	wanted bool
	last   protocol.QueueState // as of the last tick
}

// New makes it.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library) *Play {
	return &Play{conn: conn, ui: ui, library: lib}
}

// Chosen is the queue that the button joins: the last one picked, or else random
// teams in the launcher's edition.
func (p *Play) Chosen() protocol.Ladder {
	stored := p.conn.Memory.Get().Quick
	ladder := protocol.Ladder{Edition: cmp.Or(stored.Edition, p.conn.App.Options.Edition), Queue: protocol.RandomTeams}
	if editions := p.editions(); !slices.Contains(editions, ladder.Edition) {
		ladder.Edition = editions[0]
	}
	if stored.OwnTeam {
		ladder.Queue = protocol.OwnTeams
	}
	return ladder
}

func (p *Play) choose(ladder protocol.Ladder) {
	choice := saves.Quick{Edition: ladder.Edition, OwnTeam: ladder.Queue == protocol.OwnTeams}
	p.conn.Memory.Change(func(o *saves.Online) { o.Quick = choice })
}

// editions are those of the game's that the relay has queues for, or all if there are none.
func (p *Play) editions() []string {
	shared := slices.DeleteFunc(assets.Editions(), func(e string) bool { return !slices.Contains(p.conn.State.Queues.Editions, e) })
	if len(shared) == 0 {
		return assets.Editions()
	}
	return shared
}

// arena is an edition with no cart. The arenas have been loaded, and the editions come first.
func (p *Play) arena(edition string) *loader.Content {
	return p.library.Arenas[max(0, slices.Index(assets.Editions(), edition))]
}

func (p *Play) join(f *game.Frame, ladder protocol.Ladder) {
	terms, content := p.conn.State.Queues, p.arena(ladder.Edition)
	if !slices.Contains(terms.Editions, content.Edition) || terms.StandardRule.Check() != nil {
		f.Push(game.Notice(f.T("quick.no_queues")))
		return
	}
	request := protocol.QueueJoin{Profile: content.Profile(), Queue: ladder.Queue}
	if ladder.Queue == protocol.OwnTeams {
		request.Party = protocol.PackParty(p.library.TeamFor(f, content, terms.StandardRule).Creatures)
	}
	p.conn.Request(request, nil)
}

// Again searches in the queue that made the player's room.
func (p *Play) Again(f *game.Frame) {
	if room := p.conn.State.Room; room != nil && !p.conn.Busy() {
		p.join(f, protocol.Ladder{Edition: room.Profile.Edition, Queue: room.Queue})
	}
}

// Tick tells the player, wherever they are, of news in their search. inLobby says
// that the lobby's list is on screen.
func (p *Play) Tick(f *game.Frame, inLobby bool) {
	s, before := p.conn.State, p.last
	p.last = s.Search
	switch {
	case s.Search.Rival && !before.Rival:
		f.Alert()
		f.Toast(f.T("quick.rival_toast"))
	case s.Search.Waiting() && s.Search.Bot != "" && before.Bot == "":
		f.Sound("notice")
	}
	switch {
	case p.conn.Busy(), p.conn.AwaitsName():
	case p.conn.Client == nil, s.Inside(), s.Search.Waiting():
		p.wanted = false
	case p.wanted && inLobby && s.Status == client.Online:
		p.wanted = false
		p.join(f, p.Chosen())
	}
}

// RivalButton adds to a battle's menu the way from a bot to a person who is waiting.
func (p *Play) RivalButton(f *game.Frame, c *game.Column) {
	if p.conn.State.Search.Rival && c.Button(f.T("quick.switch")) {
		f.Pop()
		p.Again(f)
	}
}

// Title words a queue.
func Title(f *game.Frame, ladder protocol.Ladder) string {
	return widgets.Dotted(f.T("quick.queue_name", "id", string(ladder.Queue)), f.T("online.edition", "id", ladder.Edition))
}
