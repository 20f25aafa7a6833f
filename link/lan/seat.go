package lan

import (
	"crypto/ed25519"
	"encoding/json"
	"log/slog"
	"net/netip"

	"linklings/link"
)

// seat is what a guest keeps on disk to rejoin a battle after a crash. It is
// the Keeper's first record; the match's own secrets follow it.
type seat struct {
	Host netip.AddrPort `json:"host"`
	// LinkKey and HostKey are the keys that the players compared, by Code.
	LinkKey ed25519.PrivateKey `json:"linkKey"`
	HostKey ed25519.PublicKey  `json:"hostKey"`
	Code    Code               `json:"code"`
	Nonce   link.Nonce         `json:"helloNonce"`
	Round   int                `json:"round"`
	Terms   Terms              `json:"terms"`
	Team    team               `json:"team"`
	Setup   link.Setup         `json:"setup"`
	// Recipe is that of the host's game, if the guest had borrowed it.
	Recipe *Recipe `json:"recipe,omitempty"`
}

func (s seat) keep(keeper link.Keeper) error {
	record, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return keeper.Keep(record)
}

func (s *Session) keepSeat(setup link.Setup) {
	if s.seat != nil {
		return
	}
	s.giveUpSeat()
	kept := seat{s.host, s.linkKey, s.peerKey, s.now.Code, s.ours.Nonce, s.deal.round, s.now.Terms, s.deal.team, setup, nil}
	if s.config.Borrowed != nil {
		kept.Recipe = &s.config.Borrowed.Recipe
	}
	if err := kept.keep(s.config.Keeper); err != nil {
		slog.Warn("could not keep the seat for a rejoin", "error", err)
	}
}

func (s *Session) giveUpSeat() {
	if s.config.Keeper == nil {
		return
	}
	if err := s.config.Keeper.Forget(); err != nil {
		slog.Warn("could not delete a kept seat", "error", err)
	}
}

func keptSeat(keeper link.Keeper) *seat {
	records, _ := keeper.Kept() // a seat that cannot be read cannot be taken
	var kept seat
	if len(records) == 0 || json.Unmarshal(records[0], &kept) != nil || !kept.Host.IsValid() {
		return nil
	}
	return &kept
}

// Unfinished names the host of a battle that the game was in when it last stopped.
func Unfinished(keeper link.Keeper) (host string, ok bool) {
	if kept := keptSeat(keeper); kept != nil {
		return kept.Setup.Names[link.Host], true
	}
	return "", false
}

// UnfinishedRecipe gives the game that the guest of the Unfinished battle had borrowed, if any.
func UnfinishedRecipe(keeper link.Keeper) *Recipe {
	if kept := keptSeat(keeper); kept != nil {
		return kept.Recipe
	}
	return nil
}

// Rejoin connects to the Unfinished battle's host, and plays on if the seat is still held.
func Rejoin(config Config) (*Session, error) {
	kept := keptSeat(config.Keeper)
	if kept == nil {
		return nil, &link.Refusal{Key: "link.gone"}
	}
	if len(kept.LinkKey) != ed25519.PrivateKeySize || len(kept.HostKey) != ed25519.PublicKeySize {
		// A seat with no keys was taken over a link that was not encrypted.
		return nil, &link.Refusal{Key: "link.differs.older"}
	}
	s, err := newGuest(config, kept.Host, kept.LinkKey)
	if err != nil {
		return nil, err
	}
	s.seat, s.peerKey = kept, kept.HostKey
	s.dial()
	return s.start(Connecting), nil
}

func (s *Session) retake(theirs hello) {
	s.theirs, s.now.Peer, s.ours.Nonce = theirs, s.describe(s.conn, theirs), s.seat.Nonce
	game, err := s.contentFor(s.seat.Terms)
	if err == nil {
		s.openRound(s.seat.Round, s.seat.Terms, game)
		s.deal.team = s.seat.Team
		s.send(s.deal.team)
		s.seat.Setup.Rules = game.Rules
		err = s.startMatch(s.seat.Setup)
	}
	if err != nil {
		s.part(err)
	}
}
