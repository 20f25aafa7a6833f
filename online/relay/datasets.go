package relay

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// The most memory that a dataset may take once decoded, in bytes. One that is
// stored has had its defaults filled in, so it is given more.
const (
	maxUploadMemory = 6 << 20
	maxStoredMemory = 2 * maxUploadMemory
)

// maxKeptJSON bounds the uploaded datasets together, by the bytes that they are
// stored as. In memory they take up to five times that.
const maxKeptJSON = 8 << 20

// A keptDataset is one that is not built in.
type keptDataset struct {
	rules *battle.Rules
	size  int // of its JSON
}

// datasets is the rules that the relay can referee: its own, and those that
// have been uploaded.
type datasets struct {
	store *store.Store
	most  int // besides builtIn

	// compiling lets one upload be decoded at a time, so that their memory does not add up.
	compiling sync.Mutex

	mu      sync.Mutex
	builtIn []*battle.Rules
	others  []keptDataset // least recently used first
}

func withFingerprint(fingerprint string) func(*battle.Rules) bool {
	return func(r *battle.Rules) bool { return r.Fingerprint() == fingerprint }
}

func datasetDoc(rules *battle.Rules) []byte {
	doc, _ := json.Marshal(rules.Dataset()) // plain data
	return doc
}

// load stores the built-in datasets as well, so that tournaments go on through
// an upgrade that changes them.
func (d *datasets) load(builtIn []*battle.Rules) error {
	stored, err := d.store.Datasets()
	if err != nil {
		return err
	}
	d.builtIn = builtIn
	unstored := slices.Clone(builtIn)
	for _, row := range stored {
		if err := d.restore(row); err != nil {
			d.store.Commit([]store.Write{store.SetAsideDataset(row.Fingerprint, err)}, nil)
			continue
		}
		unstored = slices.DeleteFunc(unstored, withFingerprint(row.Fingerprint))
	}
	for _, rules := range unstored {
		d.store.Commit([]store.Write{store.PutDataset(rules.Fingerprint(), datasetDoc(rules))}, nil)
	}
	return nil
}

func (d *datasets) restore(row store.Dataset) error {
	builtIn := d.find(row.Fingerprint)
	if builtIn != nil && bytes.Equal(row.Doc, datasetDoc(builtIn)) {
		return nil
	}
	rules, err := battle.CompileJSON(row.Doc, maxStoredMemory)
	switch {
	case err != nil:
		return err
	case rules.Fingerprint() != row.Fingerprint:
		return errors.New("it does not have the fingerprint that it is stored under")
	case builtIn == nil:
		d.others = append(d.others, keptDataset{rules, len(row.Doc)})
	}
	return nil
}

func (d *datasets) find(fingerprint string) *battle.Rules {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.IndexFunc(d.builtIn, withFingerprint(fingerprint)); i >= 0 {
		return d.builtIn[i]
	}
	i := slices.IndexFunc(d.others, func(k keptDataset) bool { return k.rules.Fingerprint() == fingerprint })
	if i < 0 {
		return nil
	}
	kept := d.others[i]
	d.others = append(slices.Delete(d.others, i, i+1), kept)
	return kept.rules
}

func (d *datasets) fit(kept []keptDataset) bool {
	size := 0
	for _, k := range kept {
		size += k.size
	}
	return len(kept) <= d.most && size <= maxKeptJSON
}

// add makes room, if it must, by forgetting datasets that are not in use.
func (d *datasets) add(rules *battle.Rules, inUse func(fingerprint string) bool) error {
	if d.find(rules.Fingerprint()) != nil {
		return nil
	}
	doc := datasetDoc(rules)
	writes := []store.Write{store.PutDataset(rules.Fingerprint(), doc)}
	d.mu.Lock()
	defer d.mu.Unlock()
	kept := append(slices.Clone(d.others), keptDataset{rules, len(doc)})
	for !d.fit(kept) {
		i := slices.IndexFunc(kept, func(k keptDataset) bool { return k.rules != rules && !inUse(k.rules.Fingerprint()) })
		if i < 0 {
			return refusal(protocol.RelayFull)
		}
		writes = append(writes, store.DeleteDataset(kept[i].rules.Fingerprint()))
		kept = slices.Delete(kept, i, i+1)
	}
	d.store.Commit(writes, nil)
	d.others = kept
	return nil
}

// uploadPatience is how long an upload that has stalled keeps its place.
const uploadPatience = 30 * time.Second

// upload is a dataset on its way in.
type upload struct {
	heard       time.Time // the uptime when the last part came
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
	var rules *battle.Rules
	err := c.upload.take(part)
	if err == nil {
		if part.More {
			c.upload.heard = r.clock.Now()
			return nil
		}
		rules, err = r.datasets.compile(c.upload)
	}
	c.dropUpload()
	if err != nil {
		return protocol.Refusal{Reason: protocol.BadDataset, Detail: err.Error()}
	}
	if err := r.datasets.add(rules, r.venues.Uses); err != nil {
		return err
	}
	c.reply(protocol.DatasetStored{Fingerprint: part.Fingerprint})
	return nil
}

// take adds a part.
func (u *upload) take(part protocol.DatasetPart) error {
	switch {
	case u == nil || part.Fingerprint != u.fingerprint || part.Offset != len(u.data):
		return errors.New("a part is out of order")
	case len(u.data)+len(part.Data) > protocol.MaxDataset:
		return errors.New("it is over 2 MiB")
	}
	u.data = append(u.data, part.Data...)
	return nil
}

// compile gives the rules of an upload that is whole.
func (d *datasets) compile(u *upload) (*battle.Rules, error) {
	d.compiling.Lock()
	defer d.compiling.Unlock()
	rules, err := battle.CompileJSON(u.data, maxUploadMemory)
	if err == nil && rules.Fingerprint() != u.fingerprint {
		return nil, errors.New("it does not have the fingerprint that was claimed")
	}
	return rules, err
}
