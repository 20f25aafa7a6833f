package lan

import (
	"context"

	"linklings/battle"
	"linklings/link"
)

// PlayOne plays one battle with nobody at the controls, for a session whose
// Config has Auto. A host admits the first guest that can fight, on the usual
// terms; a guest accepts any battle. team gives the team for a game's rule.
func (s *Session) PlayOne(ctx context.Context, team func(Game) []battle.Creature) (*link.Match, error) {
	for proposed := false; ; {
		status := s.Poll()
		switch hosting := s.side == link.Host; {
		case status.Match != nil:
			select {
			case <-status.Match.Done():
				return status.Match, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		case status.Stage == Closed:
			return nil, status.Err
		case status.Stage == Knocking && hosting && len(status.Peer.Games) == 0:
			s.Decline(status.Peer)
		case status.Stage == Knocking && hosting:
			proposed = false
			s.Admit(status.Peer)
		case status.Stage == Linked && len(status.Peer.Games) == 0:
			return nil, status.Peer.Differences[0]
		case status.Stage == Linked && hosting && !proposed:
			game := status.Peer.Games[0]
			terms := Terms{Fingerprint: game.Profile.Fingerprint, Ruleset: game.Profile.Ruleset, Seconds: int(link.DefaultStepTime.Seconds())}
			s.Propose(terms, Stake{Party: team(game)})
			proposed = true
		case status.Stage == Proposed && !hosting:
			party := team(status.Game)
			if status.Terms.Trade || status.Game.Rules.CheckTeam(party, status.Terms.Rule) != nil {
				s.Withdraw(status.Round)
			} else {
				s.Accept(status.Round, Stake{Party: party})
			}
		}
		select {
		case <-s.actor.Changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
