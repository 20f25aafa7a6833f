package link

import (
	"errors"
	"fmt"
	"reflect"

	"linklings/battle"
)

// Verify plays a replay's log again, as the referee would have heard it, and
// checks its hashes, events and result. A match that was cut short can only be
// held to its log: who left or ran out of time is the replay's own word.
func Verify(rules *battle.Rules, replay battle.Replay) error {
	f, err := NewReferee(Setup{
		Token: replay.Match, Rules: rules, Profile: replay.Profile, Seed: replay.Seed, Names: replay.Names, Teams: replay.Teams,
	})
	if err != nil {
		return err
	}
	if !sameEvents(f.replay.Opening, replay.Opening) {
		return errors.New("the opening is not what the teams give")
	}
	for i, step := range replay.Steps {
		if err := f.playAgain(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	switch how := How(replay.How); {
	case how == Desync, how == Overruled, how == Bug:
		return nil
	case how == Limit:
		f.CallTime()
	case f.outcome == nil && how != Played:
		return nil
	}
	if f.outcome == nil || f.outcome.Result != replay.Result {
		return fmt.Errorf("the log does not lead to the result %q", replay.Result)
	}
	return nil
}

func sameEvents(a, b []battle.Event) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }

func (f *Follower) playAgain(step battle.ReplayStep) error {
	if f.outcome != nil {
		return errors.New("the battle was already over")
	}
	var secrets [2]Secret
	for side := range secrets {
		secrets[side].Choice = step.Choices[side]
		if err := secrets[side].Nonce.UnmarshalText([]byte(step.Nonces[side])); err != nil {
			return err
		}
	}
	for range []Debt{OwesCommit, OwesReveal, OwesHash} {
		for side, secret := range secrets {
			if _, err := f.Feed(side, f.Speak(side, secret)); err != nil {
				return err
			}
			if f.outcome != nil && f.outcome.How == Illegal {
				return fmt.Errorf("%s: %w", secret.Choice, battle.ErrIllegalChoice)
			}
		}
	}
	played := f.replay.Steps[f.played()-1]
	if part := played.Hash.Diff(step.Hash); part != "" {
		return fmt.Errorf("the %s hash differs", part)
	}
	if !sameEvents(played.Events, step.Events) {
		return errors.New("the events are not what the choices give")
	}
	return nil
}
