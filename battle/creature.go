package battle

// Bounds on what a Creature holds.
const (
	MaxDV         = 15
	MaxStatExp    = 65535
	MaxFriendship = 255
	// MaxNickname is in characters, and bounds the first trainer's name too.
	MaxNickname = 20
)

// Creature is the one stored and wire form of a creature. Its stats, gender
// and shininess are derived by Rules, never stored.
type Creature struct {
	// ID is unique to a creature that lives in a save. Rented and built ones have none.
	ID       string      `json:"id,omitempty"`
	Species  string      `json:"species"`
	Nickname string      `json:"nickname,omitempty"`
	Level    int         `json:"level"`
	Exp      int         `json:"exp,omitempty"`
	DVs      DVs         `json:"dvs"`
	StatExp  StatExp     `json:"statExp"`
	Moves    []KnownMove `json:"moves"`
	HP       int         `json:"hp"`
	Status   Status      `json:"status,omitempty"`
	// Item and Friendship matter on engine 2 only; engine 1 carries them untouched.
	Item       string `json:"item,omitempty"`
	Friendship int    `json:"friendship,omitempty"`
	// Trainer and TrainerID are those of its first trainer.
	Trainer   string `json:"trainer,omitempty"`
	TrainerID int    `json:"trainerId,omitempty"`
	// Built marks a creature from the team builder or from pasted text.
	Built bool `json:"built,omitempty"`
}

// DVs are a creature's inborn gifts, each 0 to MaxDV. That of HP is derived from them.
type DVs struct {
	Atk int `json:"atk" toml:"atk"`
	Def int `json:"def" toml:"def"`
	Spe int `json:"spe" toml:"spe"`
	Spc int `json:"spc" toml:"spc"`
}

// HP is the DV of HP.
func (d DVs) HP() int { return d.Atk&1<<3 | d.Def&1<<2 | d.Spe&1<<1 | d.Spc&1 }

func (d DVs) packed() [4]uint8 {
	return [4]uint8{uint8(d.Atk), uint8(d.Def), uint8(d.Spe), uint8(d.Spc)}
}

func unpackedDVs(d [4]uint8) DVs {
	return DVs{Atk: int(d[0]), Def: int(d[1]), Spe: int(d[2]), Spc: int(d[3])}
}

// StatExp is a creature's training, each 0 to MaxStatExp.
type StatExp struct {
	HP  int `json:"hp"`
	Atk int `json:"atk"`
	Def int `json:"def"`
	Spe int `json:"spe"`
	Spc int `json:"spc"`
}

// KnownMove is a move with the PP that it has left.
type KnownMove struct {
	ID string `json:"id"`
	PP int    `json:"pp"`
}

// Status is an ailment that outlasts leaving play. A fainted creature has 0 HP and is Healthy.
type Status string

// The statuses. Their short names are at "battle.tag." + status in the catalogue.
const (
	Healthy   Status = ""
	Asleep    Status = "slp"
	Poisoned  Status = "psn"
	Burned    Status = "brn"
	Frozen    Status = "frz"
	Paralysed Status = "par"
)

// Gender is derived from a creature's species and attack DV, on engine 2.
type Gender string

// The genders.
const (
	Genderless Gender = ""
	Male       Gender = "m"
	Female     Gender = "f"
)

// DisplayName words what a creature is called: its nickname, or else its species.
// It returns a catalogue key and one argument, as in f.T(battle.DisplayName(nickname, species)).
func DisplayName(nickname, species string) (key, arg, value string) {
	if nickname != "" {
		return "battle.nickname", "name", nickname
	}
	return "battle.species", "id", species
}
