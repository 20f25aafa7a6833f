package protocol

// MaxIgnored is how many people one may mute and block.
const MaxIgnored = 100

// Ignore keeps someone's words from the sender. With Block it also keeps the
// sender's from them, and each from the other's challenges, and them from the
// sender's rooms. They are not told. The answer is IgnoreList. Refereed.
type Ignore struct {
	ID    string `json:"id" wire:"max=40"`
	Block bool   `json:"block,omitempty"`
}

// IgnoreQuery asks for the IgnoreList, after taking off it the one with the number Drop, if any. Refereed.
type IgnoreQuery struct {
	Drop int64 `json:"drop,omitempty"`
}

// IgnoreList is those whom the client has muted or blocked.
type IgnoreList struct {
	People []Ignored `json:"people,omitempty" wire:"max=200"`
}

// Ignored is one of them, by the name that they had then.
type Ignored struct {
	Number int64  `json:"number"`
	Name   string `json:"name" wire:"max=128"`
	Block  bool   `json:"block,omitempty"`
}

// Complaint reports someone to the operator, with what the relay has of their
// lines in the sender's chat. Refereed.
type Complaint struct {
	ID string `json:"id" wire:"max=40"`
	// About is one of the Offences.
	About string `json:"about" wire:"max=16"`
}

// Offences lists what a Complaint may be about.
func Offences() []string { return []string{"abuse", "spam", "cheating", "name"} }

// Penalty is what a Sanction does.
type Penalty string

// The penalties.
const (
	Mute Penalty = "mute"
	Ban  Penalty = "ban"
)

// LongestSanction is the most that an owner or organiser may give, in minutes.
const LongestSanction = 7 * 24 * 60

// Impose mutes or bans someone in the sender's room or tournament, for a time.
// Only its owner or organiser may. They are sent Sanction, and the answer is SanctionList. Refereed.
type Impose struct {
	ID      string  `json:"id" wire:"max=40"`
	Penalty Penalty `json:"penalty" wire:"max=16"`
	Minutes int     `json:"minutes"`
}

// SanctionQuery asks for the SanctionList, after lifting the one with the number
// Lift, if any. Only an owner or organiser may. Refereed.
type SanctionQuery struct {
	Lift int64 `json:"lift,omitempty"`
}

// MaxSanctions is how many a room or tournament keeps. The oldest lapse.
const MaxSanctions = 256

// SanctionList is those in force in a room or tournament.
type SanctionList struct {
	Sanctions []Sanction `json:"sanctions,omitempty" wire:"max=256"`
}

// Sanction is a mute or a ban.
type Sanction struct {
	Number  int64   `json:"number"`
	Name    string  `json:"name" wire:"max=128"`
	Penalty Penalty `json:"penalty" wire:"max=16"`
	// Minutes are those left. One of the operator's may have none, and last until it is lifted.
	Minutes int `json:"minutes,omitempty"`
}

// Type implements wire.Message.
func (Ignore) Type() string        { return "ignore" }
func (IgnoreQuery) Type() string   { return "ignore_query" }
func (IgnoreList) Type() string    { return "ignore_list" }
func (Complaint) Type() string     { return "complaint" }
func (Impose) Type() string        { return "impose" }
func (SanctionQuery) Type() string { return "sanction_query" }
func (SanctionList) Type() string  { return "sanction_list" }
func (Sanction) Type() string      { return "sanction" }
