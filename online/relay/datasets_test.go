package relay

import (
	"encoding/json"
	"slices"
	"testing"

	"linklings/battle"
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
	cart, err := compile(data)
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
		playUntil(ann.atStep(2, link.OwesCommit), ann, bob)
		p.upload(other.Fingerprint(), otherData)
		equal(r.t, "an upload while the cache is all in use", latest[protocol.Refusal](p.peer).Reason, protocol.RelayFull)
		r.crash()
		ann.comeBack()
		bob.comeBack()
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "how", ann.results[0].How, protocol.HowRefereed)

		ann.send(protocol.RoomClose{})
		ann.upload(other.Fingerprint(), otherData)
		latest[protocol.DatasetStored](ann.peer)
		ann.refused(protocol.RoomCreate{Profile: r.profile()}, protocol.DatasetNeeded)
	})
}
