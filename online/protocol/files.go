package protocol

// Everything in this file is refereed.

const (
	// MaxDataset is the largest dataset that a relay takes, as JSON, in bytes.
	MaxDataset = 2 << 20
	// PartSize is the most data in one DatasetPart or ReplayPart.
	PartSize = 96 << 10
)

// DatasetPart uploads, after DatasetNeeded, the JSON of Rules.Dataset() in
// order. The last part is answered by DatasetStored, or by BadDataset.
type DatasetPart struct {
	Fingerprint string `json:"fingerprint" wire:"required,max=64"`
	Offset      int    `json:"offset"`
	Data        []byte `json:"data"`
	More        bool   `json:"more,omitempty"`
}

// DatasetStored says that rooms with this fingerprint can now be made.
type DatasetStored struct {
	Fingerprint string `json:"fingerprint" wire:"max=64"`
}

// ReplayFetch asks for a finished battle by RoomResult.Replay, in any letter
// case. The answer is ReplayParts, or NotFound.
type ReplayFetch struct {
	Code string `json:"code" wire:"max=40"`
}

// ReplayPart is the next piece of the gzipped JSON of a battle.Replay.
type ReplayPart struct {
	Code   string `json:"code" wire:"max=16"`
	Offset int    `json:"offset"`
	Data   []byte `json:"data"`
	More   bool   `json:"more,omitempty"`
}

// Type implements wire.Message.
func (DatasetPart) Type() string   { return "dataset_part" }
func (DatasetStored) Type() string { return "dataset_stored" }
func (ReplayFetch) Type() string   { return "replay_fetch" }
func (ReplayPart) Type() string    { return "replay_part" }
