package referee

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"linklings/battle"
	"linklings/link"
)

var replaySteps = sync.Pool{New: func() any { return new([]battle.ReplayStep) }}

// Replay lends the whole of a battle that is over, with both teams and the seed.
// use must keep none of its steps.
func (r *Referee) Replay(use func(*battle.Replay)) {
	room := borrowRoom(r.told)
	defer rooms.Put(room)
	spare := replaySteps.Get().(*[]battle.ReplayStep)
	defer replaySteps.Put(spare)
	*spare = slices.Grow((*spare)[:0], len(r.log))
	steps := *spare
	replay := r.retell(*room, func(step int, b *battle.Battle, led []battle.Event) {
		if step > 1 {
			steps = append(steps, link.ReplayStep(b, r.log[step-2], led))
		}
	})
	replay.Steps, replay.Result, replay.How = steps, r.outcome.Result, string(r.outcome.How)
	use(&replay)
}

// WriteReplay writes what Replay lends, as JSON.
func WriteReplay(to io.Writer, replay *battle.Replay) error {
	text := texts.Get().(*line)
	defer texts.Put(text)
	*text = replayJSON((*text)[:0], replay)
	_, err := to.Write(*text)
	return err
}

// Public gives what spectators saw of a replay: its events, with no teams, seed,
// choices, nonces or hashes.
func Public(full *battle.Replay, rules *battle.Rules, sheets battle.Sheets) (battle.Replay, error) {
	public := battle.Replay{
		Format: full.Format, Profile: full.Profile, Match: full.Match, Played: full.Played, Names: full.Names,
		Result: full.Result, How: full.How,
	}
	b, opened, err := link.Setup{Rules: rules, Profile: full.Profile, Seed: full.Seed, Teams: full.Teams}.Open()
	if err != nil || len(full.Steps) == 0 { // with no step played, spectators may not have seen who leads
		return public, err
	}
	public.Opening = b.Report(battle.Spectators, sheets, nil, opened.Opening).Events
	for i, step := range full.Steps {
		events, err := redo(&b, step)
		if err != nil {
			return battle.Replay{}, fmt.Errorf("step %d: %w", i+1, err)
		}
		public.Steps = append(public.Steps, battle.ReplayStep{Events: b.Report(battle.Spectators, sheets, &b, events).Events})
	}
	return public, nil
}

func redo(b *battle.Battle, step battle.ReplayStep) ([]battle.Event, error) {
	var secrets [2]link.Secret
	for side := range secrets {
		secrets[side].Choice = step.Choices[side]
		if err := secrets[side].Nonce.UnmarshalText([]byte(step.Nonces[side])); err != nil {
			return nil, err
		}
	}
	return link.Advance(b, secrets, nil)
}
