package link

import (
	"slices"

	"linklings/battle"
	"linklings/link/wire"
)

// Setup is all that a link battle starts from.
type Setup struct {
	// Token names the match, and is never used for another.
	Token string        `json:"token"`
	Rules *battle.Rules `json:"-"`
	// Profile gives the ruleset and the team rule.
	Profile battle.Profile       `json:"profile"`
	Seed    int                  `json:"seed"`
	Names   [2]string            `json:"names"`
	Teams   [2][]battle.Creature `json:"teams"`
}

// Open checks both teams and starts their battle. The replay has its opening, and no steps yet.
func (s Setup) Open() (battle.Battle, battle.Replay, error) {
	r := battle.Replay{
		Format: battle.ReplayFormat, Profile: s.Profile, Match: s.Token, Seed: s.Seed,
		Names: [2]string{wire.Printable(s.Names[Host], maxNameBytes), wire.Printable(s.Names[Guest], maxNameBytes)},
		Teams: [2][]battle.Creature{drawable(s.Teams[Host]), drawable(s.Teams[Guest])},
	}
	b, opening, err := s.Rules.NewBattle(battle.Setup{Ruleset: s.Profile.Ruleset, Rule: s.Profile.Rule, Teams: r.Teams, Seed: s.Seed})
	r.Opening = opening
	return b, r, err
}

// Advance stirs a battle's luck with both nonces, and plays both choices. The
// events go in room if they fit.
func Advance(b *battle.Battle, secrets [2]Secret, room []battle.Event) ([]battle.Event, error) {
	b.Reseed(secrets[Host].Nonce[:], secrets[Guest].Nonce[:])
	return b.StepInto(room, [2]battle.Choice{secrets[Host].Choice, secrets[Guest].Choice})
}

// ReplayStep gives what a replay keeps of a step that has just been played.
func ReplayStep(after *battle.Battle, secrets [2]Secret, events []battle.Event) battle.ReplayStep {
	host, guest := secrets[Host], secrets[Guest]
	return battle.ReplayStep{
		Choices: [2]battle.Choice{host.Choice, guest.Choice}, Nonces: [2]string{host.Nonce.String(), guest.Nonce.String()},
		Hash: after.Hash(), Events: slices.Clip(events),
	}
}
