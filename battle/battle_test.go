package battle

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestAnIllegalChoiceChangesNothing(t *testing.T) {
	r := testRules(t, 1)
	b, _ := started(t, r, randomSetup(r, 1))
	before := b.Hash()
	for _, c := range []Choice{Pass, Auto, SwitchTo(0), SwitchTo(MaxParty), UseMove(-1), 255} {
		if _, err := b.Step([2]Choice{UseMove(0), c}); !errors.Is(err, errIllegalChoice) {
			t.Errorf("%v: got %v", c, err)
		}
	}
	expect(t, "hash", b.Hash(), before)
}

func TestACopyIsASnapshotAndSilenceChangesNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for seed := range 20 {
			setup, dice := randomSetup(r, seed), seededChance(seed)
			loud, _ := started(t, r, setup)
			setup.Silent = true
			silent, _ := started(t, r, setup)
			snapshot, atStart := *loud, loud.Hash()
			for loud.Result() == Undecided && loud.Steps() < 1000 {
				choices := randomChoices(loud, &dice)
				stepped(t, loud, choices)
				if events := stepped(t, silent, choices); events != nil || silent.state != loud.state {
					t.Fatalf("seed %d, step %d: the silent battle differs", seed, loud.Steps())
				}
			}
			expect(t, "snapshot", snapshot.Hash(), atStart)
		}
	})
}

func TestASilentBattleAllocatesNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		expect(t, "allocations", allocationsInPlay(t, slices.Repeat([]*Rules{r}, 100), 1000, func(*Battle) {}), 0)
	})
}

func TestHashNamesThePartThatDiffers(t *testing.T) {
	r := testRules(t, 2)
	b, _ := started(t, r, randomSetup(r, 1))
	for _, c := range []struct {
		part    string
		corrupt func(*Battle)
	}{
		{"actives", func(b *Battle) { b.dice.draws++ }},
		{"actives", func(b *Battle) { b.sides[1].stages[eva]++ }},
		{"volatile", func(b *Battle) { b.sides[0].flags |= seeded }},
		{"volatile", func(b *Battle) { b.weather = sand }},
		{"bench", func(b *Battle) { b.sides[1].party[5].known[0].pp-- }},
	} {
		other := *b
		c.corrupt(&other)
		expect(t, "part", b.Hash().Diff(other.Hash()), c.part)
	}
}

// The hand-written encoding must be the one that reflection gives, or a field has been left out.
func TestHashCoversEveryField(t *testing.T) {
	var s state
	dice := seededChance(1)
	fillAtRandom(reflect.ValueOf(&s).Elem(), &dice)
	want, err := binary.Append(nil, binary.BigEndian, &s)
	expect(t, "error", err, nil)
	var got []byte
	for i := range s.sides {
		half := &s.sides[i]
		got = half.appendParty(half.camp.appendTo(half.volatile.appendTo(half.inPlay.appendTo(half.fighter.appendTo(got)))))
	}
	got = s.appendMechanics(s.appendField(s.dice.appendTo(got)))
	expect(t, "encoding", hex.EncodeToString(got), hex.EncodeToString(want))
}

func fillAtRandom(v reflect.Value, dice *chance) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // the fields are unexported
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fillAtRandom(field, dice)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fillAtRandom(v.Index(i), dice)
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(dice.below(modulus)))
	default:
		v.SetUint(uint64(dice.below(modulus)))
	}
}

func TestLinkBattlesUseHealedCopiesAtTheForcedLevel(t *testing.T) {
	r := testRules(t, 1)
	setup := randomSetup(r, 1)
	worn := &setup.Teams[0][0]
	worn.HP, worn.Status, worn.Moves[0].PP, setup.Rule.ForceLevel = 0, Frozen, 0, 100
	b, _ := started(t, r, setup)
	sheet := b.View().Sides[0].Party[0]
	expect(t, "healed", sheet.HP == sheet.MaxHP && sheet.Status == Healthy && sheet.Moves[0].PP == sheet.Moves[0].MaxPP, true)
	expect(t, "level in battle", sheet.Level, 100)
	expect(t, "level at home", worn.Level, 50)
}

func TestResultByHPComparesShares(t *testing.T) {
	d := newDuel(t, 1, "loaf nothing", "wisp nothing")
	expect(t, "at full HP", d.ResultByHP(), Draw)
	d.host.hp, d.away.hp = d.host.hp-10, d.away.hp-10
	expect(t, "after equal losses", d.ResultByHP(), Side0Wins)
}

func TestVerifyCatchesAnyTampering(t *testing.T) {
	r := testRules(t, 2)
	setup, dice := randomSetup(r, 5), seededChance(5)
	b, opening := started(t, r, setup)
	honest := Replay{Format: ReplayFormat, Profile: r.Profile("dusk"), Teams: setup.Teams, Seed: setup.Seed, Opening: opening, How: howPlayed}
	for b.Result() == Undecided {
		step, nonce := ReplayStep{Choices: randomChoices(b, &dice)}, []byte{byte(b.Steps())}
		b.Reseed(nonce, nonce)
		step.Nonces, step.Events = [2]string{hex.EncodeToString(nonce), hex.EncodeToString(nonce)}, stepped(t, b, step.Choices)
		step.Hash = b.Hash()
		honest.Steps, honest.Result = append(honest.Steps, step), b.Result()
	}
	stored, err := json.Marshal(honest)
	if err != nil {
		t.Fatal(err)
	}
	for complaint, tamper := range map[string]func(*Replay){
		"":              func(p *Replay) { p.Opening[2].Line = "battle.reworded" },
		"under rules":   func(p *Replay) { p.Profile.EngineVersion = "0" },
		"other battle":  func(p *Replay) { p.Profile.Fingerprint, p.Steps[0].Hash.Bench = "0", "0" },
		"opening":       func(p *Replay) { p.Teams[0][0].Level++ },
		"step 3: the h": func(p *Replay) { p.Steps[2].Nonces[0] = "ff" },
		"step 1: its e": func(p *Replay) { p.Steps[0].Events[0].Amount++ },
		"illegal":       func(p *Replay) { p.Steps[0].Choices[0] = Pass },
		"claims":        func(p *Replay) { p.Result, p.Split[0].Bench = Draw, "0" },
		"stops before":  func(p *Replay) { p.Steps = p.Steps[:4] },
		"the log gives": func(p *Replay) { p.Steps, p.How, p.Result = nil, howLimit, Side0Wins },
	} {
		var replay Replay
		if err := json.Unmarshal(stored, &replay); err != nil {
			t.Fatal(err)
		}
		tamper(&replay)
		if err := replay.Verify(r); (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
			t.Errorf("want %q, got %v", complaint, err)
		}
	}
}

func TestSimulate(t *testing.T) {
	r := testRules(t, 1)
	const luck = `"luck":{"crit":255,"damage_roll":255}`
	const parties = `"parties":[[{"species":"fizz","level":50,"moves":["fixed_damage"],"pp":[1]}],[{"species":"pup","level":5,"moves":["nudge"]}]]`
	for question, want := range map[string]string{
		`{"id":1,"kind":"stats","creature":{"species":"pup","level":100}}`: `{"id":1,"stats":{"hp":200,"atk":105,"def":95,"spe":115,"spc":85}}`,
		`{"id":"b","kind":"battle",` + luck + `,` + parties + `,"turns":[{"choices":["move 0","move 0"]}]}`: `{"id":"b","turns":[[` +
			`{"active":0,"hp":[125],"status":["ok"],"stages":{},"pp":[0],"options":[]},` +
			`{"active":0,"hp":[0],"status":["fnt"],"stages":{},"pp":[],"options":[]}]],"winner":"side0"}`,
		`{"id":"c","kind":"battle",` + luck + `,` + parties + `,"turns":[{"choices":["move 1","auto"]}]}`: `{"id":"c","error":"turn 0: side 0, move 1: illegal choice"}`,
		`{"id":"d","kind":"stats","creature":{"species":"cat","level":5}}`:                                `{"id":"d","error":"illegal team: cat unknown species"}`,
		`{"id":2,"kind":"stats","creature":{"species":"pup","level":5,"gender":"x"}}`:                     `{"id":2,"error":"gender \"x\" is not m, f or none"}`,
		`{"id":"e"}`: `{"id":"e","error":"kind \"\" is not stats, damage or battle"}`,
		`{"id":`:     `{"id":null,"error":"unexpected end of JSON input"}`,
	} {
		got, err := r.Simulate([]byte(question))
		expect(t, "error", err, nil)
		expect(t, question, string(got), want)
	}
}
