package lan

import (
	"cmp"
	"context"
	"math/rand/v2"

	"linklings/battle"
	"linklings/link"
)

// Result is how a battle ended, and between whom.
type Result struct {
	link.Outcome
	Names [2]string
}

// PlayOne plays one battle with a random team and nobody at the controls, for a
// session whose Config has Auto. A host admits the first guest that can fight,
// on the usual terms; a guest accepts any battle.
func (s *Session) PlayOne(ctx context.Context) (Result, error) {
	for proposed := false; ; {
		status := s.Poll()
		switch hosting := s.side == link.Host; {
		case status.Match != nil:
			select {
			case <-status.Match.Done():
				return Result{*status.Match.Outcome(), status.Match.Names()}, nil
			case <-ctx.Done():
				return Result{}, ctx.Err()
			}
		case status.BackedOut != nil:
			return Result{link.Outcome{Result: battle.WinFor(link.Host), How: link.Forfeit, Step: 1}, [2]string{s.config.Name, status.BackedOut.Name}}, nil
		case status.Stage == Closed:
			return Result{}, status.Err
		case status.Stage == Knocking && hosting && len(status.Peer.Contents) == 0:
			s.Decline(status.Peer)
		case status.Stage == Knocking && hosting:
			proposed = false
			s.Admit(status.Peer)
		case status.Stage == Linked && len(status.Peer.Contents) == 0 && status.Peer.compatibility == subset:
			return Result{}, &link.Refusal{Key: "link.differs.no_game"}
		case status.Stage == Linked && len(status.Peer.Contents) == 0:
			return Result{}, status.Peer.Differences[0]
		case status.Stage == Linked && hosting && !proposed:
			game, terms := status.Peer.UsualTerms()
			s.Propose(terms, Stake{Party: randomTeam(game, terms)})
			proposed = true
		case status.Stage == Offering:
			s.EndOffer(status.Offer)
		case status.Stage == Proposed && !hosting:
			party := randomTeam(status.Content, status.Terms)
			if status.Terms.Trade || checkStake(status.Content, status.Terms, Stake{Party: party}) != nil {
				s.Withdraw(status.Round)
			} else {
				s.Accept(status.Round, Stake{Party: party})
			}
		}
		select {
		case <-s.actor.Changed:
		case <-ctx.Done():
			return Result{}, ctx.Err()
		}
	}
}

func randomTeam(game Content, terms Terms) []battle.Creature {
	rule := terms.Rule
	size := cmp.Or(rule.PartySize, battle.MaxParty)
	if terms.Rentals && len(game.Rentals) > 0 {
		team, _ := game.Rules.Rent(game.Rentals[rand.IntN(len(game.Rentals))]) // the caller checks it
		return team[:min(len(team), size)]
	}
	level := min(max(usualLevel, rule.MinLevel), cmp.Or(rule.MaxLevel, battle.MaxLevel))
	return game.Rules.RandomTeam(rand.Int(), size, level)
}
