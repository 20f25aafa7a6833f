package battle

import (
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
)

// Verify plays a replay's log again under these rules, and confirms each
// step's hash and events. If the log decides the battle, it confirms the result
// too; a forfeit or a time limit leaves no mark in the log.
func (p *Replay) Verify(r *Rules) error {
	switch {
	case p.Profile.EngineVersion != EngineVersion:
		return fmt.Errorf("it was played under rules %.40q, and these are %q", p.Profile.EngineVersion, EngineVersion)
	case p.Profile.Fingerprint != r.Fingerprint():
		return errors.New("it was played with other battle data")
	}
	b, events, err := r.NewBattle(Setup{Ruleset: p.Profile.Ruleset, Rule: p.Profile.Rule, Teams: p.Teams, Seed: p.Seed})
	if err != nil {
		return err
	}
	if !sameEvents(events, p.Opening) {
		return errors.New("its opening does not match its teams")
	}
	for i, step := range p.Steps {
		if err := b.redo(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	if result := b.Result(); result != Undecided && result != p.Result && p.Split == [2]Hash{} {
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

func sameEvents(a, b []Event) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }
