package battle

import (
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
)

// The ways for a match to end that bear on what its log can confirm.
const (
	howPlayed = "played"
	howLimit  = "limit" // decided by HP, at the limit of steps or time
	howAgreed = "draw_agreed"
	// After these, the result owes nothing to the log.
	howDesync    = "desync"
	howOverruled = "overruled"
	howBug       = "bug"
)

// Verify plays a replay's log again under these rules, and confirms each
// step's hash and events. It confirms the result too, unless that came from
// something that leaves no mark in the log, such as a forfeit. The
// rules need not have its fingerprint: the hashes show whether they play alike.
func (p *Replay) Verify(r *Rules) error { return p.playAgain(r, func(*Battle) {}) }

// PlayedUnder reports whether these are the rules that a replay was played under.
func (p *Replay) PlayedUnder(r *Rules) bool {
	return p.Profile.EngineVersion == EngineVersion && p.Profile.Fingerprint == r.Fingerprint()
}

// Positions verifies a replay, and gives its battle before each step and after the last.
func (p *Replay) Positions(r *Rules) ([]Battle, error) {
	var positions []Battle
	if err := p.playAgain(r, func(b *Battle) { positions = append(positions, *b) }); err != nil {
		return nil, err
	}
	return positions, nil
}

func (p *Replay) playAgain(r *Rules, reached func(*Battle)) error {
	switch {
	case p.Public():
		return errors.New("it has only what spectators saw; fetch it again once its tournament is over")
	case p.Profile.EngineVersion != EngineVersion:
		return fmt.Errorf("it was played under rules %.40q, and these are %q", p.Profile.EngineVersion, EngineVersion)
	}
	err := p.playLog(r, reached)
	if err != nil && !p.PlayedUnder(r) {
		return fmt.Errorf("it was played with other battle data, and with these: %w", err)
	}
	return err
}

func (p *Replay) playLog(r *Rules, reached func(*Battle)) error {
	b, events, err := r.NewBattle(Setup{Ruleset: p.Profile.Ruleset, Rule: p.Profile.Rule, Teams: p.Teams, Seed: p.Seed})
	if err != nil {
		return err
	}
	if !sameEvents(events, p.Opening) {
		return errors.New("its opening does not match its teams")
	}
	reached(&b)
	for i, step := range p.Steps {
		if err := b.redo(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		reached(&b)
	}
	return p.verifyResult(&b)
}

func (p *Replay) verifyResult(b *Battle) error {
	result := b.Result()
	switch {
	case p.How == howDesync && p.Split != [2]Hash{}:
		if winner, decided := p.Result.Winner(); decided && p.Split[winner] != b.Hash() {
			return errors.New("it gives the win to a side whose hash is not the log's")
		}
		return nil
	case p.How == howDesync || p.How == howOverruled || p.How == howBug:
		return nil
	case result == Undecided && p.How == howLimit:
		result = b.ResultByHP()
	case result == Undecided && p.How == howAgreed:
		result = Draw
	case result == Undecided && p.How == howPlayed:
		return errors.New("its log stops before the battle is decided")
	case result == Undecided:
		return nil
	}
	if result != p.Result {
		return fmt.Errorf("it claims the result %.20q, but the log gives %q", p.Result, result)
	}
	return nil
}

func (b *Battle) redo(step ReplayStep) error {
	host, hostErr := hex.DecodeString(step.Nonces[0])
	guest, guestErr := hex.DecodeString(step.Nonces[1])
	if err := errors.Join(hostErr, guestErr); err != nil {
		return fmt.Errorf("nonce: %w", err)
	}
	b.Reseed(host, guest)
	events, err := b.Step(step.Choices)
	if err != nil {
		return err
	}
	if part := b.Hash().Diff(step.Hash); part != "" {
		return fmt.Errorf("the hash differs in %s", part)
	}
	if !sameEvents(events, step.Events) {
		return errors.New("its events are not those of its choices")
	}
	return nil
}

func sameEvents(a, b []Event) bool { return reflect.DeepEqual(substance(a), substance(b)) }

// substance is events without their narration, which a release may reword
// while the rules stay as they are.
func substance(events []Event) (kept []Event) {
	for _, e := range events {
		e.Line = ""
		if e.Kind != EventNote {
			kept = append(kept, e)
		}
	}
	return kept
}
