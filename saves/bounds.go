package saves

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"linklings/battle"
)

// Saves and replays are passed around, and anyone can make a checksum. These
// checks refuse what no game writes, whatever its mods; ids are left to Fit.
// A player's own slots are not held to them, so that no bug can lock one out.

const (
	maxNameBytes     = 256
	maxAsideMoves    = 256      // of one creature
	maxReplayHeading = 64 << 10 // bytes
	maxSaveMods      = 4096
)

func (s *Save) check() error {
	_, err := s.folder()
	state := &s.State
	switch {
	case err != nil:
		return err
	case len(state.Party) > battle.MaxParty:
		return errors.New("its party is too large")
	case state.Nursery.Overfull():
		return errors.New("its nursery is too full")
	case state.Ticks < 0 || state.Money < 0:
		return errors.New("its time or money is below nothing")
	case !state.Fame.InRange() || checkCreatures(state.Fame.Creatures()) != nil:
		return errors.New("its hall of fame is out of range")
	case len(s.Mods) > maxSaveMods:
		return fmt.Errorf("it lists more than %d mods", maxSaveMods)
	}
	for _, moves := range s.Aside.Moves {
		if len(moves) > maxAsideMoves {
			return fmt.Errorf("a creature has more than %d moves set aside", maxAsideMoves)
		}
	}
	return cmp.Or(state.Towers.Check(), checkNames(s.Label, state.Look, state.Name), checkCreatures(slices.Concat(state.Party, slices.Concat(state.Boxes...), state.Nursery.All(), s.Aside.Creatures)))
}

func checkReplay(r *battle.Replay) error {
	if max(len(r.Teams[0]), len(r.Teams[1])) > battle.MaxParty {
		return errors.New("a team is too large")
	}
	// A list of replays holds this much of each.
	heading := *r
	heading.Opening, heading.Steps = nil, nil
	if text, _ := json.Marshal(heading); len(text) > maxReplayHeading { // plain data
		return fmt.Errorf("its names and teams are over the limit of %d KiB", maxReplayHeading>>10)
	}
	err := checkEvents(r.Opening)
	for _, step := range r.Steps {
		err = cmp.Or(err, checkEvents(step.Events))
	}
	return cmp.Or(err, checkNames(r.How, r.Names[0], r.Names[1], r.Profile.Edition, r.Profile.Ruleset, r.Profile.Cart.ID, r.Profile.Cart.Version),
		checkCreatures(slices.Concat(r.Teams[:]...)))
}

// checkEvents bounds the words that a battle scene would lay out on every frame.
func checkEvents(events []battle.Event) (err error) {
	for _, e := range events {
		err = cmp.Or(err, checkNames(e.Line, e.Move, e.Type, e.Item, e.Stat, e.Weather, string(e.Status)))
		shown := e.Party
		if e.Who != nil {
			shown = append(slices.Clip(shown), *e.Who)
		}
		for _, who := range shown {
			err = cmp.Or(err, checkNames(who.Species, who.Nickname, string(who.Status)))
		}
	}
	return err
}

func checkNames(names ...string) error {
	if slices.ContainsFunc(names, func(name string) bool { return len(name) > maxNameBytes }) {
		return errors.New("a name is too long")
	}
	return nil
}

func checkCreatures(creatures []battle.Creature) error {
	for _, c := range creatures {
		dv, exp := c.DVs, c.StatExp
		if c.Level < 1 || c.Level > battle.MaxLevel || len(c.Moves) > battle.MaxMoves ||
			min(c.HP, c.Exp, dv.Atk, dv.Def, dv.Spe, dv.Spc, exp.HP, exp.Atk, exp.Def, exp.Spe, exp.Spc) < 0 ||
			max(dv.Atk, dv.Def, dv.Spe, dv.Spc) > battle.MaxDV || max(exp.HP, exp.Atk, exp.Def, exp.Spe, exp.Spc) > battle.MaxStatExp {
			return errors.New("a creature's numbers are out of range")
		}
		if err := checkNames(c.Species, c.Nickname, c.Trainer, c.Item); err != nil {
			return err
		}
	}
	return nil
}
