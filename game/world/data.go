// Package world holds the rules of the adventure: maps, walking, encounters,
// the bag and event scripts. It draws no screen and reads no clock, so a whole
// game can be played without a display. docs/content.md describes its records.
package world

// Data is every record that only the adventure reads, by kind and id.
type Data struct {
	Start     Start                   `toml:"start"`
	Tiles     map[string]Tile         `toml:"tiles"`
	Tilesets  map[string]Tileset      `toml:"tilesets"`
	Maps      map[string]Map          `toml:"maps"`
	Scripts   map[string]Script       `toml:"scripts"`
	Trainers  map[string]Trainer      `toml:"trainers"`
	Towers    map[string]Tower        `toml:"towers"`
	Shops     map[string]Shop         `toml:"shops"`
	Abilities map[string]Ability      `toml:"abilities"`
	Goals     map[string]Goal         `toml:"goals"`
	Rewards   map[string]Reward       `toml:"rewards"`
	Species   map[string]SpeciesFacts `toml:"species"`
	Items     map[string]Item         `toml:"items"`
}

// Start describes a new game.
type Start struct {
	At         string   `toml:"at"` // "map.thing"
	Look       string   `toml:"look"`
	Looks      []string `toml:"looks"` // to choose from, if Look is among them
	Money      int      `toml:"money"`
	Script     string   `toml:"script"`
	Badges     []string `toml:"badges"`      // all that can be won, in order
	Stones     []string `toml:"stones"`      // "map condition": where the song's phrases are, and when each is awake
	DayMinutes int      `toml:"day_minutes"` // play time from dawn to dawn; 0 for endless day
}

// Tile is a kind of map cell: ground, or something that stands on it.
type Tile struct {
	Picture string `toml:"picture"` // the id unless given
	Under   string `toml:"under"`   // a tile drawn beneath, instead of the map's ground
	Group   string `toml:"group"`   // tiles of one group autotile as one
	Solid   bool   `toml:"solid"`
	Stands  bool   `toml:"stands"` // drawn in depth order with the walkers
	Size    []int  `toml:"size"`   // cells across and down that one picture covers
	Small   string `toml:"small"`  // the picture for a cell where Size does not fit
	Shift   []int  `toml:"shift"`  // pixels right and down
	Cover   string `toml:"cover"`  // a picture drawn over a walker's feet
	Glow    int    `toml:"glow"`   // radius of its light in the dark, in pixels
	Counter bool   `toml:"counter"`
	Ledge   string `toml:"ledge"` // the one direction in which it is jumped
	Slide   bool   `toml:"slide"` // ice
	Push    string `toml:"push"`  // a conveyor's direction
	Wild    string `toml:"wild"`  // which of the map's wild lists lives here
	Rate    int    `toml:"rate"`  // percent of steps that meet a creature
	Ability string `toml:"ability"`
	Swing   string `toml:"swing"`  // makes it a post: the ability that swings from it to another
	Script  string `toml:"script"` // run when the player faces it and presses A
}

// Tileset is a legend and defaults that maps share.
type Tileset struct {
	Ground   string            `toml:"ground"`
	Border   string            `toml:"border"` // fills the world beyond the edge; dark if empty
	Backdrop string            `toml:"backdrop"`
	Indoors  bool              `toml:"indoors"`
	Vessel   string            `toml:"vessel"` // puts its maps under water: the picture that the player goes about in
	Legend   map[string]string `toml:"legend"`
}

// Map is one place. Ground, Border, Backdrop and Legend add to its tileset's.
type Map struct {
	Tileset  string              `toml:"tileset"`
	Ground   string              `toml:"ground"`
	Border   string              `toml:"border"`
	Backdrop string              `toml:"backdrop"`
	Legend   map[string]string   `toml:"legend"`
	Rows     string              `toml:"rows"`
	Doorways string              `toml:"doorways"` // cells that count as a door's mark, and keep their tile
	Music    string              `toml:"music"`
	Dark     bool                `toml:"dark"`
	Spot     []int               `toml:"spot"`    // pixel on the region map
	Chart    string              `toml:"chart"`   // the page of the region map that has the spot; the first unless given
	Weather  []string            `toml:"weather"` // "kind [condition]"
	Landing  string              `toml:"landing"` // the thing where fast travel ends; makes it a town
	Enter    string              `toml:"enter"`   // script run on every arrival
	Joins    map[string]string   `toml:"joins"`   // side -> "map" or "map offset"
	Wild     map[string][]string `toml:"wild"`    // list -> "species low-high weight [condition]"
	Things   map[string]Thing    `toml:"things"`
}

// Thing is anything placed on a map: a person, door, sign, item, trigger,
// change of tile, or just a named spot.
type Thing struct {
	At      string `toml:"at"` // a mark in the rows, or "x,y" and "x,y-x,y" with ; between
	If      string `toml:"if"` // it exists only while this holds
	Look    string `toml:"look"`
	Picture string `toml:"picture"`
	Tile    string `toml:"tile"`
	Name    string `toml:"name"` // person.NAME heads its speech; the look unless given
	Face    string `toml:"face"`
	Wander  int    `toml:"wander"` // how many cells it strays
	Spin    bool   `toml:"spin"`
	To      string `toml:"to"`   // "map.thing"
	Item    string `toml:"item"` // "item [count]"
	Hidden  bool   `toml:"hidden"`
	Trainer string `toml:"trainer"`
	Sight   int    `toml:"sight"`
	Talk    string `toml:"talk"` // script run by A
	Step    string `toml:"step"` // script run by stepping here
}

// Script is an event script that others call by id.
type Script struct {
	Run string `toml:"run"`
}

// Trainer is an opponent.
type Trainer struct {
	Look  string   `toml:"look"`
	Team  []string `toml:"team"`  // "species level [move...] [@item]"
	Prize int      `toml:"prize"` // worked out from the team unless given
	Smart bool     `toml:"smart"`
	Music string   `toml:"music"`
	Boss  Boss     `toml:"boss"`

	Items      []string          `toml:"items"`       // "item [count]"
	Openers    map[string]string `toml:"openers"`     // species -> the move that it makes first
	Nicknames  map[string]string `toml:"nicknames"`   // by species
	CapsLevels bool              `toml:"caps_levels"` // on Hard, their best level is the cap until they are beaten
	CapsIf     string            `toml:"caps_if"`     // and only while this holds
}

// Shop is a list of wares.
type Shop struct {
	Sells []string `toml:"sells"` // "item [condition]"
}

// Ability opens tiles that name it: they are cleared away, or ridden over.
type Ability struct {
	If   string `toml:"if"`
	Ride string `toml:"ride"` // the picture under the player; without one the tile is cleared

	// For an ability that swings between posts.
	Reach int    `toml:"reach"` // the widest gap, in cells
	Hook  string `toml:"hook"`  // the picture that is thrown
	Line  string `toml:"line"`  // the picture that is repeated to make a rope
}

// Goal is a step of the story or of a side quest. The first that is not done is shown to the player.
type Goal struct {
	Quest string   `toml:"quest"` // the side quest that it is part of, if any
	Story bool     `toml:"story"` // keeps a mod's goal from being made a side quest
	If    string   `toml:"if"`    // a quest is listed once this holds; the story passes over a goal while it does not
	Order int      `toml:"order"`
	Done  string   `toml:"done"`
	Route []string `toml:"route"` // each "map.thing" to visit; the last is marked on the region map
}

// SpeciesFacts is the part of a species record that link play never reads.
type SpeciesFacts struct {
	Number    int `toml:"number"`
	CatchRate int `toml:"catch_rate"` // 1 to 255
	BaseExp   int `toml:"base_exp"`
	Height    int `toml:"height"` // centimetres
	Weight    int `toml:"weight"` // tenths of a kilogram
	// Elsewhere marks one that is wild only in the other edition, and so comes by trade.
	Elsewhere bool `toml:"elsewhere"`
	// Music is played in place of battle.wild when one is met.
	Music string `toml:"music"`
}

// Item is the part of an item record that link play never reads.
type Item struct {
	Price int    `toml:"price"`
	Use   string `toml:"use"`  // effects with commas between: "heal 20, cure"
	Keep  bool   `toml:"keep"` // a key item: never used up, sold or held
	Tows  string `toml:"tows"` // while this holds, each win brings the party's stragglers up
	Icon  string `toml:"icon"` // item.ID unless given
}

// Problem is a fault in one record.
type Problem struct {
	Kind, ID string // the ID is empty for "start"
	Detail   string
	// OverLimit tells a record that is too large in some way from one that is wrong.
	OverLimit bool
	// Word is set if the fault is a name that is not among Known, so that the nearest can be suggested.
	Word  string
	Known []string
}

func (p *Problem) Error() string {
	if p.ID == "" {
		return p.Kind + ": " + p.Detail
	}
	return p.Kind + "." + p.ID + ": " + p.Detail
}
