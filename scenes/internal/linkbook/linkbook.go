// Package linkbook credits an adventure with its player's link battles and trades,
// on a LAN and on a relay alike, and says how they look to the other player.
package linkbook

import (
	"log/slog"
	"slices"

	"linklings/game/world"
	"linklings/link"
	"linklings/saves"
)

// A Player is one end of a link, with the adventure that it counts for.
type Player struct {
	Card link.Card
	book saves.LinkBook
}

// Of is the player of a save, or with nil, one who has yet to begin an adventure.
func Of(store *saves.Store, save *saves.Save) Player {
	if save == nil {
		return Player{book: store.LinkBook("")}
	}
	card := link.Card{ID: save.CardID(), Look: save.State.Look, Worn: slices.Clone(save.State.Club.Worn)}
	if len(card.Look) > link.MaxCardID {
		card.Look = ""
	}
	return Player{card, store.LinkBook(save.ID)}
}

// Find is Of for a player who has brought no save to a game. It reads the disk.
func Find(store *saves.Store, game saves.Shelf) Player { return Of(store, store.LatestSave(game)) }

// A Peer is the other end. Their card is empty if their game sent none.
type Peer struct {
	Name string
	Card link.Card
}

// counts leaves out programs, and the player's own save in a second window.
func (p Player) counts(peer Peer) bool {
	return !peer.Card.Program && (peer.Card.ID == "" || peer.Card.ID != p.Card.ID)
}

func (peer Peer) with(team []world.Teammate) world.Friend {
	return world.Friend{ID: peer.Card.ID, Name: peer.Name, Look: peer.Card.Look, Worn: peer.Card.Worn, Team: team}
}

// NoteBattle stores a battle that has begun, and again whenever more is known of the
// peer. Like NoteTrade it writes to disk, and a failure does not stop play.
func (p Player) NoteBattle(match string, peer Peer, team []world.Teammate) {
	if p.counts(peer) {
		warn(p.book.NoteBattle(match, peer.with(team)))
	}
}

// NoteTrade stores whom a trade is with, and the team that it would leave them.
func (p Player) NoteTrade(trade string, peer Peer, team []world.Teammate) {
	if p.counts(peer) {
		warn(p.book.NotePartner(trade, peer.with(team)))
	}
}

// Links reads all that has been noted, for the open save to merge.
func (p Player) Links() world.Links {
	links, err := p.book.Read()
	warn(err)
	return links
}

func warn(err error) {
	if err != nil {
		slog.Warn("the record of link play could not be kept", "error", err)
	}
}
