package relay

import (
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// datasets is the rules that the relay can referee: its own, and those that
// have been uploaded.
type datasets struct {
	store *store.Store
	most  int // besides builtIn

	mu      sync.Mutex
	builtIn []*battle.Rules
	others  []*battle.Rules // least recently used first
}

func withFingerprint(fingerprint string) func(*battle.Rules) bool {
	return func(r *battle.Rules) bool { return r.Fingerprint() == fingerprint }
}

func compile(doc []byte) (*battle.Rules, error) {
	var dataset battle.Dataset
	if err := json.Unmarshal(doc, &dataset); err != nil {
		return nil, err
	}
	return battle.Compile(dataset)
}

func datasetRow(rules *battle.Rules) store.Write {
	doc, _ := json.Marshal(rules.Dataset()) // plain data
	return store.PutDataset(rules.Fingerprint(), doc)
}

// load stores the built-in datasets as well, so that tournaments go on through
// an upgrade that changes them.
func (d *datasets) load(builtIn []*battle.Rules, log *slog.Logger) error {
	stored, err := d.store.Datasets()
	if err != nil {
		return err
	}
	d.builtIn = builtIn
	unstored := slices.Clone(builtIn)
	for _, row := range stored {
		unstored = slices.DeleteFunc(unstored, withFingerprint(row.Fingerprint))
		if d.find(row.Fingerprint) != nil {
			continue
		}
		if rules, err := compile(row.Doc); err != nil {
			log.Warn("a stored dataset is not valid for this relay", "fingerprint", row.Fingerprint, "error", err)
		} else {
			d.others = append(d.others, rules)
		}
	}
	for _, rules := range unstored {
		d.store.Commit([]store.Write{datasetRow(rules)}, nil)
	}
	return nil
}

func (d *datasets) find(fingerprint string) *battle.Rules {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.IndexFunc(d.builtIn, withFingerprint(fingerprint)); i >= 0 {
		return d.builtIn[i]
	}
	i := slices.IndexFunc(d.others, withFingerprint(fingerprint))
	if i < 0 {
		return nil
	}
	rules := d.others[i]
	d.others = append(slices.Delete(d.others, i, i+1), rules)
	return rules
}

// add makes room, if it must, by forgetting a dataset that is not in use.
func (d *datasets) add(rules *battle.Rules, inUse func(fingerprint string) bool) error {
	if d.find(rules.Fingerprint()) != nil {
		return nil
	}
	writes := []store.Write{datasetRow(rules)}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.others) >= d.most {
		i := slices.IndexFunc(d.others, func(r *battle.Rules) bool { return !inUse(r.Fingerprint()) })
		if i < 0 {
			return refusal(protocol.RelayFull)
		}
		writes = append(writes, store.DeleteDataset(d.others[i].Fingerprint()))
		d.others = slices.Delete(d.others, i, i+1)
	}
	d.store.Commit(writes, nil)
	d.others = append(d.others, rules)
	return nil
}

// uploadPatience is how long an upload that has stalled keeps its place.
const uploadPatience = 30 * time.Second

// upload is a dataset on its way in.
type upload struct {
	heard       time.Time // when the last part came
	fingerprint string
	data        []byte
}

func (c *connection) dropUpload() {
	if c.upload != nil {
		c.upload = nil
		c.relay.uploads.leave(c.address)
	}
}

func (c *connection) uploadDataset(part protocol.DatasetPart) error {
	r := c.relay
	if part.Offset == 0 {
		if c.dropUpload(); !r.uploads.enter(c.address) {
			return refusal(protocol.RateLimited)
		}
		c.upload = &upload{fingerprint: part.Fingerprint}
	}
	rules, err := c.upload.take(part)
	if err == nil && rules == nil {
		return nil
	}
	if c.dropUpload(); err != nil {
		return protocol.Refusal{Reason: protocol.BadDataset, Detail: err.Error()}
	}
	if err := r.datasets.add(rules, r.world.Uses); err != nil {
		return err
	}
	c.reply(protocol.DatasetStored{Fingerprint: part.Fingerprint})
	return nil
}

// take adds a part, and gives the rules if it was the last.
func (u *upload) take(part protocol.DatasetPart) (*battle.Rules, error) {
	switch {
	case u == nil || part.Fingerprint != u.fingerprint || part.Offset != len(u.data):
		return nil, errors.New("a part is out of order")
	case len(u.data)+len(part.Data) > protocol.MaxDataset:
		return nil, errors.New("it is over 2 MiB")
	}
	if u.data, u.heard = append(u.data, part.Data...), time.Now(); part.More {
		return nil, nil
	}
	rules, err := compile(u.data)
	if err == nil && rules.Fingerprint() != u.fingerprint {
		return nil, errors.New("it does not have the fingerprint that was claimed")
	}
	return rules, err
}
