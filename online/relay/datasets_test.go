package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"linklings/battle"
	"linklings/battle/boundedjson"
	"linklings/battle/boundedjson/memtest"
	"linklings/link"
	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func (p *peer) upload(fingerprint string, data []byte) {
	offset := 0
	for part := range slices.Chunk(data, protocol.PartSize/8) {
		p.send(protocol.DatasetPart{Fingerprint: fingerprint, Offset: offset, Data: part, More: offset+len(part) < len(data)})
		offset += len(part)
	}
}

// cartOf gives rules that differ from others by a number.
func cartOf(t *testing.T, rules *battle.Rules, n int) (*battle.Rules, []byte) {
	dataset := rules.Dataset()
	dataset.Species = slices.Clone(dataset.Species)
	dataset.Species[0].Base.HP = n
	data, err := json.Marshal(dataset)
	must(t, err)
	cart, err := battle.Compile(dataset)
	must(t, err)
	return cart, data
}

func TestACartsDatasetIsCheckedCachedAndRefereed(t *testing.T) {
	withRelay(t, Limits{Datasets: 1, Rates: unlimited().Rates}, func(r *rig) {
		cart, data := cartOf(r.t, relaytest.Rules(r.t, 2), 201)
		other, otherData := cartOf(r.t, r.rules, 202)
		r.rules = cart
		p := r.player("Cyd")
		p.refused(protocol.RoomCreate{Profile: r.profile()}, protocol.DatasetNeeded)
		for _, bad := range [][]byte{otherData, data[:len(data)-9], []byte(`{"engine":1}`), make([]byte, protocol.MaxDataset+1)} {
			p.upload(cart.Fingerprint(), bad)
			equal(r.t, "a bad upload", latest[protocol.Refusal](p.peer).Reason, protocol.BadDataset)
		}
		p.upload(cart.Fingerprint(), data)
		equal(r.t, "what was stored", latest[protocol.DatasetStored](p.peer).Fingerprint, cart.Fingerprint())

		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(2), ann, bob)
		p.upload(other.Fingerprint(), otherData)
		equal(r.t, "an upload while the cache is all in use", latest[protocol.Refusal](p.peer).Reason, protocol.RelayFull)
		r.crash()
		ann.comeBack()
		bob.comeBack()
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "how", ann.results[0].How, link.Played)

		ann.send(protocol.RoomClose{})
		ann.upload(other.Fingerprint(), otherData)
		latest[protocol.DatasetStored](ann.peer)
		ann.refused(protocol.RoomCreate{Profile: r.profile()}, protocol.DatasetNeeded)
	})
}

func TestLargeDatasetsShareOneLimit(t *testing.T) {
	withRelay(t, unlimited(), func(r *rig) {
		dataset := r.rules.Dataset()
		species := dataset.Species[0]
		dataset.Species = slices.Clone(dataset.Species)
		species.Learnset = slices.Repeat([]battle.LevelMove{{Level: 1, Move: dataset.Moves[0].ID}}, 50)
		for n := range 1000 {
			species.ID = fmt.Sprint("added", n)
			dataset.Species = append(dataset.Species, species)
		}
		large, err := battle.Compile(dataset)
		must(r.t, err)
		p := r.player("Cyd")
		var carts []*battle.Rules
		for size := 0; size <= maxKeptJSON; {
			cart, data := cartOf(r.t, large, 200+len(carts))
			p.upload(cart.Fingerprint(), data)
			equal(r.t, "what was stored", latest[protocol.DatasetStored](p.peer).Fingerprint, cart.Fingerprint())
			carts, size = append(carts, cart), size+len(data)
		}
		r.rules = carts[0]
		p.refused(protocol.RoomCreate{Profile: r.profile()}, protocol.DatasetNeeded)
		r.rules = carts[1]
		r.duel(protocol.Settings{})
	})
}

func TestADatasetIsCountedBeforeItIsDecoded(t *testing.T) {
	for field, around := range map[string]string{
		"species": `{"engine":1,"species":[%s{}]}`, "moves": `{"MOVES":[%s{}]}`, "types": `{"types":[{"against":[%s{}]}]}`,
	} {
		doc := fmt.Appendf(nil, around, strings.Repeat("{},", 690_000))
		var err error
		spent := memtest.Allocated(func() { _, err = new(datasets).compile(&upload{data: doc}) })
		if want := fmt.Sprintf("limit of 6 MiB of memory, with all that %q holds", field); err == nil || !strings.HasSuffix(err.Error(), want) || spent > 8<<20 {
			t.Errorf("%s: %v, after %d bytes", field, err, spent)
		}
	}
}

func TestTheLargestDatasetsFitTheRelay(t *testing.T) {
	dataset := relaytest.Rules(t, 2).Dataset()
	species, move := dataset.Species[0], dataset.Moves[0]
	for n := 0; len(dataset.Species) < 4096; n++ {
		id := fmt.Sprint("added", n)
		dataset.Species = append(dataset.Species, battle.Species{ID: id, Types: species.Types, Base: species.Base, Teachable: []string{move.ID}})
	}
	for n := 0; len(dataset.Moves) < 4096; n++ {
		dataset.Moves = append(dataset.Moves, battle.Move{ID: fmt.Sprint("added", n), Type: move.Type, Power: 1, PP: 1})
	}
	rules, err := battle.Compile(dataset)
	must(t, err)
	honest, err := json.Marshal(rules.Dataset())
	must(t, err)
	for name, doc := range map[string][]byte{
		"honest":      honest,
		"empty moves": []byte(`{"moves":[` + strings.Repeat("{},", maxUploadMemory/int(unsafe.Sizeof(move))-9) + `{}]}`),
	} {
		var err error
		spent := memtest.Allocated(func() { _, err = new(datasets).compile(&upload{fingerprint: rules.Fingerprint(), data: doc}) })
		t.Logf("%s: %d KiB allocate %d MiB: %v", name, len(doc)>>10, spent>>20, err)
		if _, over := errors.AsType[*boundedjson.LimitError](err); over || (err == nil) != (name == "honest") || spent > 32<<20 {
			t.Errorf("%s: %v, after %d MiB", name, err, spent>>20)
		}
	}
}

func TestMechanicsAreRefereedFromTheDatasetAlone(t *testing.T) {
	withRelay(t, unlimited(), func(r *rig) {
		dataset := r.rules.Dataset()
		dataset.Moves = slices.Clone(dataset.Moves)
		for i := range dataset.Moves {
			dataset.Moves[i].Rules = []battle.Mechanic{{When: "use", Whom: "foe", Do: "start nettles, start slow_hour"}, {When: "use", Chance: new(40), Do: "switch"}}
		}
		dataset.Conditions = []battle.LastingCondition{
			{ID: "nettles", On: "side", Rules: []battle.Mechanic{{When: "enter", Do: "hurt 20%"}}},
			{ID: "slow_hour", On: "field", Turns: 5, Rules: []battle.Mechanic{{When: "order", Do: "slower_first"}}},
		}
		var err error
		r.rules, err = battle.Compile(dataset)
		must(r.t, err)
		data, err := json.Marshal(r.rules.Dataset())
		must(r.t, err)
		r.player("Cyd").upload(r.rules.Fingerprint(), data)

		ann, bob := r.duel(protocol.Settings{})
		playUntil(func() bool { return len(ann.view.Field) > 0 }, ann, bob)
		equal(r.t, "the field", ann.view.Field[0].Key, "condition.slow_hour")
		r.crash()
		ann.comeBack()
		bob.comeBack()
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "how", ann.results[0].How, link.Played)
		stung := slices.ContainsFunc(bob.events, func(e battle.Event) bool { return e.Line == "battle.lasting.works" && e.Condition == "nettles" })
		equal(r.t, "the hazard worked", stung, true)
	})
}
