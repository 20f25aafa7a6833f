package battle

// Dataset is everything that a link battle, a trade or the legality check
// reads. Compile turns it into Rules.
type Dataset struct {
	Engine int `json:"engine" toml:"engine"`
	// FallbackMove is used when no move can be chosen.
	FallbackMove string `json:"fallback_move" toml:"fallback_move"`
	// DefaultRuleset is the first ruleset by id when empty.
	DefaultRuleset string `json:"default_ruleset,omitzero" toml:"default_ruleset"`
	// Types and Moves keep their order, which random picks depend on.
	Types     []Type     `json:"types" toml:"types"`
	TypeChart []ChartRow `json:"type_chart" toml:"type_chart"`
	Species   []Species  `json:"species" toml:"species"`
	Moves     []Move     `json:"moves" toml:"moves"`
	Items     []Item     `json:"items,omitempty" toml:"items"`
	// Rulesets are the engine's standard ones when empty.
	Rulesets []Ruleset `json:"rulesets,omitempty" toml:"rulesets"`
	// Conditions are those that mechanics can start.
	Conditions []LastingCondition `json:"conditions,omitempty" toml:"conditions"`
}

// Type is an element that creatures and moves have.
type Type struct {
	ID string `json:"id" toml:"id"`
	// Category is "physical" or "special", and is that of the type's moves.
	Category string `json:"category" toml:"category"`
	// Traits opt the type into rules that name a type. When nil, the familiar
	// ids ("poison", "water" and so on) get theirs by default.
	Traits []string `json:"traits,omitzero" toml:"traits"`
	// Against holds chart rows whose attack is this type. Compile appends them
	// to the dataset's TypeChart.
	Against []ChartRow `json:"against,omitempty" toml:"against"`
}

// ChartRow scales the damage of one type against another. Row order matters
// to rounding.
type ChartRow struct {
	Attack           string `json:"attack" toml:"attack"`
	Defend           string `json:"defend" toml:"defend"`
	Tenths           int    `json:"tenths" toml:"tenths"` // 0, 5 or 20
	UnlessIdentified bool   `json:"unless_identified,omitzero" toml:"unless_identified"`
}

// Stats holds one number per stat. Engine 1 has Spc; engine 2 has Spa and Spd.
// A record may give either form: see Compile.
type Stats struct {
	HP  int `json:"hp" toml:"hp"`
	Atk int `json:"atk" toml:"atk"`
	Def int `json:"def" toml:"def"`
	Spe int `json:"spe" toml:"spe"`
	Spc int `json:"spc,omitzero" toml:"spc"`
	Spa int `json:"spa,omitzero" toml:"spa"`
	Spd int `json:"spd,omitzero" toml:"spd"`
}

// Stages holds stat stages, or changes to them, each from -6 to 6.
type Stages struct {
	Atk int `json:"atk,omitzero" toml:"atk"`
	Def int `json:"def,omitzero" toml:"def"`
	Spe int `json:"spe,omitzero" toml:"spe"`
	Spc int `json:"spc,omitzero" toml:"spc"`
	Spa int `json:"spa,omitzero" toml:"spa"`
	Spd int `json:"spd,omitzero" toml:"spd"`
	Acc int `json:"acc,omitzero" toml:"acc"`
	Eva int `json:"eva,omitzero" toml:"eva"`
}

// Species is a kind of creature. One with neither Learnset nor Teachable may
// know any move.
type Species struct {
	ID       string      `json:"id" toml:"id"`
	Types    []string    `json:"types" toml:"types"`
	Base     Stats       `json:"base" toml:"base"`
	Learnset []LevelMove `json:"learnset,omitempty" toml:"learnset"`
	// Teachable moves are legal at any level, but never learnt by growing.
	Teachable  []string    `json:"teachable,omitempty" toml:"teachable"`
	Evolutions []Evolution `json:"evolutions,omitempty" toml:"evolutions"`
	// Growth is "fast", "medium" (the default) or "slow".
	Growth string `json:"growth,omitzero" toml:"growth"`
	// GenderRatio is "even" (the default), "mostly_male", "mostly_female",
	// "male", "female" or "none".
	GenderRatio string `json:"gender_ratio,omitzero" toml:"gender_ratio"`
}

// LevelMove is a move that a species learns on reaching a level.
type LevelMove struct {
	Level int    `json:"level" toml:"level"`
	Move  string `json:"move" toml:"move"`
}

// Evolution is one way for a species to become another. With Trade it happens
// on being traded (holding Item, if one is named); with Item alone, when that
// bag item is used; otherwise on growing, given Level and Friendship.
type Evolution struct {
	Into       string `json:"into" toml:"into"`
	Level      int    `json:"level,omitzero" toml:"level"`
	Item       string `json:"item,omitzero" toml:"item"`
	Trade      bool   `json:"trade,omitzero" toml:"trade"`
	Friendship int    `json:"friendship,omitzero" toml:"friendship"`
}

// Move is something that a creature can do on its turn.
type Move struct {
	ID           string     `json:"id" toml:"id"`
	Type         string     `json:"type" toml:"type"`
	Power        int        `json:"power" toml:"power"`       // 0 if none or computed
	Accuracy     *int       `json:"accuracy" toml:"accuracy"` // percent; nil for no roll
	PP           int        `json:"pp" toml:"pp"`
	Priority     int        `json:"priority" toml:"priority"`
	HighCrit     bool       `json:"high_crit" toml:"high_crit"`
	Effect       string     `json:"effect" toml:"effect"` // when empty, "damage", or "nothing" with rules and no power
	Params       Params     `json:"params" toml:"params"`
	EffectChance int        `json:"effect_chance" toml:"effect_chance"` // out of 256
	Flags        []string   `json:"flags" toml:"flags"`
	Rules        []Mechanic `json:"rules,omitempty" toml:"rules"`
}

// Item is something that a creature can hold. Engine 1 ignores items.
type Item struct {
	ID     string     `json:"id" toml:"id"`
	Effect string     `json:"effect" toml:"effect"` // may be empty
	Params Params     `json:"params" toml:"params"`
	Rules  []Mechanic `json:"rules,omitempty" toml:"rules"`
}

// Acts reports whether holding the item does anything in battle.
func (i Item) Acts() bool { return i.Effect != "" || len(i.Rules) > 0 }

// Mechanic is one of the rules that a move, an item or a lasting condition
// lists. docs/mechanics.md has its words.
type Mechanic struct {
	When string `json:"when" toml:"when"`
	// If and Do are clauses with commas between them.
	If     string `json:"if,omitzero" toml:"if"`
	Chance *int   `json:"chance,omitzero" toml:"chance"` // percent; nil for no roll
	Whom   string `json:"whom,omitzero" toml:"whom"`     // "self" when empty, "foe" or "both"
	Do     string `json:"do" toml:"do"`
}

// LastingCondition is something that mechanics can start and end, and whose own apply meanwhile.
type LastingCondition struct {
	ID string `json:"id" toml:"id"`
	// On is "creature", "side" or "field".
	On string `json:"on" toml:"on"`
	// Turns counts the one in which it starts. With 0 it does not run out.
	Turns int        `json:"turns,omitzero" toml:"turns"`
	Rules []Mechanic `json:"rules,omitempty" toml:"rules"`
}

// Params tunes the effect of a move or an item. Each effect reads a few.
type Params struct {
	Amount     int      `json:"amount,omitzero" toml:"amount"`
	Category   string   `json:"category,omitzero" toml:"category"`
	Chance     int      `json:"chance,omitzero" toml:"chance"` // out of 256
	Cures      []string `json:"cures,omitempty" toml:"cures"`
	Divisor    int      `json:"divisor,omitzero" toml:"divisor"`
	Hide       string   `json:"hide,omitzero" toml:"hide"` // "air" or "ground"
	Inverse    bool     `json:"inverse,omitzero" toml:"inverse"`
	Max        int      `json:"max,omitzero" toml:"max"`
	Min        int      `json:"min,omitzero" toml:"min"`
	NeedsSleep bool     `json:"needs_sleep,omitzero" toml:"needs_sleep"`
	Percent    int      `json:"percent,omitzero" toml:"percent"`
	Species    []string `json:"species,omitempty" toml:"species"`
	Stages     Stages   `json:"stages,omitzero" toml:"stages"`
	Stat       string   `json:"stat,omitzero" toml:"stat"`
	Status     string   `json:"status,omitzero" toml:"status"`
	Statuses   []string `json:"statuses,omitempty" toml:"statuses"`
	Table      [][]int  `json:"table,omitempty" toml:"table"`  // rows of [limit, power]
	Target     string   `json:"target,omitzero" toml:"target"` // "foe" or "self"
	Type       string   `json:"type,omitzero" toml:"type"`
	Types      []string `json:"types,omitempty" toml:"types"`
	Weather    string   `json:"weather,omitzero" toml:"weather"` // "rain", "sun" or "sand"
}

// Ruleset is a record of switches. With all of them off, an engine keeps its quirks.
type Ruleset struct {
	ID string `json:"id" toml:"id"`
	// SureHits makes a move whose accuracy comes to the maximum hit without a draw (engine 1).
	SureHits bool `json:"sure_hits,omitzero" toml:"sure_hits"`
	// CritsCountStages makes critical hits use current stats, not plain ones (engine 1).
	CritsCountStages bool `json:"crits_count_stages,omitzero" toml:"crits_count_stages"`
	// FocusRaisesCrits makes focus raise the critical rate, not lower it (engine 1).
	FocusRaisesCrits bool `json:"focus_raises_crits,omitzero" toml:"focus_raises_crits"`
	// RechargeAfterKO makes recharge apply after a knock-out too (engine 1).
	RechargeAfterKO bool `json:"recharge_after_ko,omitzero" toml:"recharge_after_ko"`
	// SleepClause lets the foe put only one of a party to sleep at a time.
	SleepClause bool `json:"sleep_clause,omitzero" toml:"sleep_clause"`
	// FreezeClause lets only one of a party be frozen at a time.
	FreezeClause bool `json:"freeze_clause,omitzero" toml:"freeze_clause"`
}

// Rental is a ready-made team. It is no part of a Dataset: a battle sees only
// the creatures that Rules.Rent makes of it.
type Rental struct {
	ID      string         `json:"id" toml:"id"`
	Members []RentalMember `json:"members" toml:"members"`
}

// RentalMember is one fully trained creature of a Rental.
type RentalMember struct {
	Species string   `json:"species" toml:"species"`
	Level   int      `json:"level,omitzero" toml:"level"` // 50 when 0
	Moves   []string `json:"moves" toml:"moves"`
	Item    string   `json:"item,omitzero" toml:"item"`
	DVs     *DVs     `json:"dvs,omitzero" toml:"dvs"` // all 15 when nil
}
