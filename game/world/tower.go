package world

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"linklings/battle"
)

// Tower is a place of win streaks, against contenders who are dealt random teams.
type Tower struct {
	Contenders map[string]Contender `toml:"contenders"`
	Keeper     string               `toml:"keeper"` // the contender who is met at every seventh battle, and at no other
	Backdrop   string               `toml:"backdrop"`
	Music      string               `toml:"music"`
}

// Contender is one of a tower's opponents. Their words are contender.ID.name and .before,
// and their lines begin contender.ID unless the Boss says otherwise.
type Contender struct {
	Look  string `toml:"look"`
	Music string `toml:"music"`
	Boss  Boss   `toml:"boss"`
}

// Bounds on a tower's streaks.
const (
	KeeperEvery = 7
	BoardSize   = 3 // records for the player's own teams, and as many for dealt ones
	maxWins     = 9999
)

// Streak is a run of battles in a tower.
type Streak struct {
	Seed  int  `json:"seed"` // decides the contenders and every dealt team, so that reloading changes none
	Dealt bool `json:"dealt,omitempty"`
	Lead  int  `json:"lead,omitempty"` // the member who goes first
	Wins  int  `json:"wins,omitempty"`
	// Team and Ticks are the species that won the latest battle, and the play time then.
	Team  []string `json:"team,omitempty"`
	Ticks int64    `json:"ticks,omitempty"`
	// InBattle is stored before each battle. A streak that is found so was walked out on.
	InBattle bool `json:"in_battle,omitempty"`
}

// Streaks is what a save holds of one tower.
type Streaks struct {
	Current *Streak  `json:"current,omitempty"`
	Ended   []Streak `json:"ended,omitempty"` // only those on the board
}

// Board lists the best streaks with one kind of team, the current one included.
// Of equals, the earlier stays ahead.
func (s Streaks) Board(dealt bool) []Streak {
	all := slices.Clone(s.Ended)
	if s.Current != nil {
		all = append(all, *s.Current)
	}
	all = slices.DeleteFunc(all, func(streak Streak) bool { return streak.Dealt != dealt || streak.Wins <= 0 })
	slices.SortStableFunc(all, func(a, b Streak) int { return cmp.Compare(b.Wins, a.Wins) })
	return all[:min(len(all), BoardSize)]
}

// Best is the most wins in a row.
func (s Streaks) Best() (wins int) {
	if s.Current != nil {
		wins = s.Current.Wins
	}
	for _, streak := range s.Ended {
		wins = max(wins, streak.Wins)
	}
	return wins
}

// Towers holds the streaks in each tower, by its id.
type Towers map[string]Streaks

func (t Towers) clone() Towers {
	c := maps.Clone(t)
	for id, s := range c {
		s.Ended = slices.Clone(s.Ended)
		for i := range s.Ended {
			s.Ended[i].Team = slices.Clone(s.Ended[i].Team)
		}
		if s.Current != nil {
			s.Current = new(*s.Current)
			s.Current.Team = slices.Clone(s.Current.Team)
		}
		c[id] = s
	}
	return c
}

// Check refuses streaks that no game writes.
func (t Towers) Check() error {
	for _, s := range t {
		if len(s.Ended) > 2*BoardSize {
			return errors.New("a tower has too many records")
		}
		if slices.ContainsFunc(s.Ended, Streak.isOutOfRange) || s.Current != nil && s.Current.isOutOfRange() {
			return errors.New("a streak's numbers are out of range")
		}
	}
	return nil
}

func (s Streak) isOutOfRange() bool {
	const maxID = 256 // bytes
	return s.Wins < 0 || s.Wins > maxWins || s.Lead < 0 || s.Lead >= battle.MaxParty || s.Ticks < 0 ||
		len(s.Team) > battle.MaxParty || slices.ContainsFunc(s.Team, func(species string) bool { return len(species) > maxID })
}

func (c *compiler) linkTower(_ string, t Tower) {
	if !has(t.Contenders, t.Keeper) {
		c.lacks("keeper: there is no contender %q", t.Keeper, maps.Keys(t.Contenders))
	}
	if len(t.Contenders) < 2 {
		c.fault("contenders: a tower needs its keeper and at least one more")
	}
	for _, id := range slices.Sorted(maps.Keys(t.Contenders)) {
		c.part = "contenders." + id
		c.linkBoss(t.Contenders[id].Boss)
	}
}

// boss has the contender's own lines, and the tower's backdrop, unless they have others.
func (t Tower) boss(contender string) Boss {
	b := t.Contenders[contender].Boss
	b.Lines, b.Backdrop = cmp.Or(b.Lines, "contender."+contender), cmp.Or(b.Backdrop, t.Backdrop)
	return b
}

// GreetingWidth is the room for what a contender says before a battle, in three lines.
const GreetingWidth = 168

func (c *checker) towerResources(id string, t Tower) {
	c.label("tower." + id + ".name")
	c.music(t.Music, true)
	for _, contender := range slices.Sorted(maps.Keys(t.Contenders)) {
		c.part = "contenders." + contender
		c.label("contender." + contender + ".name")
		c.text("contender."+contender+".before", GreetingWidth, 3)
		c.picture(AsWalker, t.Contenders[contender].Look+".sheet")
		c.music(t.Contenders[contender].Music, true)
		c.bossResources(t.boss(contender))
	}
}
