package battle

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// recordings are battles whose hashes must come out the same on every platform
// and in every release, until EngineVersion is raised.
type recordings struct {
	EngineVersion string      `json:"engineVersion"`
	Fingerprint   string      `json:"fingerprint"`
	Sweep         string      `json:"sweep"`
	Battles       []recording `json:"battles"`
}

type recording struct {
	Ruleset string `json:"ruleset"`
	Seed    int    `json:"seed"`
	// Teams are "species/item/move move", joined by commas.
	Teams [2]string `json:"teams"`
	// Choices has two hexadecimal digits for each step.
	Choices string `json:"choices"`
	// Digest covers every step's hash and events.
	Digest string `json:"digest"`
}

func (rec recording) start(t *testing.T, r *Rules) *Battle {
	setup := Setup{Ruleset: rec.Ruleset, Seed: rec.Seed}
	for side, team := range rec.Teams {
		for slot, member := range strings.Split(team, ",") {
			parts, dv := strings.Split(member, "/"), (rec.Seed+slot*5+side*8)%16
			setup.Teams[side] = append(setup.Teams[side], r.trained(RentalMember{
				Species: parts[0], Item: parts[1], Moves: strings.Fields(parts[2]), Level: 50 + 3*dv,
				DVs: &DVs{Atk: dv, Def: dv * 3 % 16, Spe: dv * 5 % 16, Spc: dv * 7 % 16},
			}))
		}
	}
	b, _ := started(t, r, setup)
	return b
}

// play takes its choices from choose, and returns them with their digest.
func (rec recording) play(t *testing.T, r *Rules, choose func(*Battle) [2]Choice, seen map[string]bool) (choices, digest string) {
	b, sum := rec.start(t, r), sha256.New()
	var log []byte
	for b.Result() == Undecided && b.Steps() < 150 {
		pair := choose(b)
		log = append(log, byte(pair[0]<<4|pair[1]))
		b.Reseed(log, nil)
		events := stepped(t, b, pair)
		for _, e := range events {
			seen[e.Move] = true
		}
		if err := json.NewEncoder(sum).Encode(ReplayStep{Hash: b.Hash(), Events: substance(events)}); err != nil {
			t.Fatal(err)
		}
	}
	return hex.EncodeToString(log), hex.EncodeToString(sum.Sum(nil)[:8])
}

func record(t *testing.T, r *Rules) recordings {
	all := recordings{EngineVersion: EngineVersion, Fingerprint: r.Fingerprint()}
	for seed := range 20 * (1 + r.Engine()) {
		rec := recording{Ruleset: r.data.Rulesets[seed%len(r.data.Rulesets)].ID, Seed: seed}
		for side, team := range randomSetup(r, seed).Teams {
			var members []string
			for _, c := range team[:4] {
				var moves []string
				for _, m := range c.Moves {
					moves = append(moves, m.ID)
				}
				members = append(members, c.Species+"/"+c.Item+"/"+strings.Join(moves, " "))
			}
			rec.Teams[side] = strings.Join(members, ",")
		}
		dice := seededChance(seed + 1)
		rec.Choices, rec.Digest = rec.play(t, r, func(b *Battle) [2]Choice { return eagerChoices(b, &dice) }, map[string]bool{})
		all.Battles = append(all.Battles, rec)
	}
	all.Sweep = all.sweep(t, r)
	return all
}

// sweep plays the recorded teams with every draw forced to each byte in turn,
// and digests the endings. It notices odds that are off by one, which ordinary luck seldom would.
func (all recordings) sweep(t *testing.T, r *Rules) string {
	sum := sha256.New()
	for i, rec := range all.Battles {
		start := rec.start(t, r)
		for forced := range 256 {
			b, dice := start.imagined(start.dice), scrambledChance(i, forced)
			b.luck = new(luck)
			for why := range b.luck {
				b.luck[why] = forced
			}
			for b.Result() == Undecided && b.Steps() < 50 {
				b.step(eagerChoices(b, &dice))
			}
			fmt.Fprint(sum, b.Hash())
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// eagerChoices switch less often than uniform ones, so that conditions have time to tell.
func eagerChoices(b *Battle, dice *chance) (choices [2]Choice) {
	for i := range choices {
		options := b.sides[i].options
		if dice.below(4) > 0 {
			options = options.movesIfAny()
		}
		choices[i] = options.random(dice)
	}
	return choices
}

// TestRecordedBattles records afresh when RECORD is set, but only for a new EngineVersion.
func TestRecordedBattles(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		path := fmt.Sprintf("testdata/recorded%d.json", r.Engine())
		var kept recordings
		if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &kept) != nil {
			t.Fatalf("cannot read %s", path)
		}
		if kept.EngineVersion != EngineVersion {
			if os.Getenv("RECORD") == "" {
				t.Fatalf("recorded under %s: run this test with RECORD=1", kept.EngineVersion)
			}
			kept = record(t, r)
			text, _ := json.MarshalIndent(kept, "", " ")
			expect(t, "writing", os.WriteFile(path, append(text, '\n'), 0o644), nil)
		}
		expect(t, "fingerprint", r.Fingerprint(), kept.Fingerprint)
		if kept.sweep(t, r) != kept.Sweep {
			t.Error("forced luck plays differently: a rule changed, so raise EngineVersion")
		}
		seen := map[string]bool{}
		for _, rec := range kept.Battles {
			log, _ := hex.DecodeString(rec.Choices)
			_, digest := rec.play(t, r, func(b *Battle) [2]Choice {
				if b.Steps() == len(log) {
					t.Fatalf("battle %d outlasts its log: a rule changed, so raise EngineVersion", rec.Seed)
				}
				return [2]Choice{Choice(log[b.Steps()] >> 4), Choice(log[b.Steps()] & 15)}
			}, seen)
			if digest != rec.Digest {
				t.Errorf("battle %d plays differently: a rule changed, so raise EngineVersion", rec.Seed)
			}
		}
		for _, m := range r.data.Moves {
			if !seen[m.ID] && m.ID != r.data.FallbackMove {
				t.Errorf("no recording uses %s", m.ID)
			}
		}
	})
}
