package world

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"linklings/battle"
)

// A Climb is the player's visit to a tower, for as long as its prompt lasts.
// The state may be stored throughout, and must be between Battle and showing it.
type Climb struct {
	// Forfeited is a streak that had been left in mid-battle, and so ended as the visit began.
	Forfeited *Streak

	game   *Adventure
	id     string
	tower  Tower
	dealer *battle.Dealer
}

// Climb begins a visit to the tower of a Climbing prompt.
func (g *Adventure) Climb(tower string, dealer *battle.Dealer) *Climb {
	c := &Climb{game: g, id: tower, tower: g.data.Towers[tower], dealer: dealer}
	if s := c.Streak(); s != nil && s.InBattle {
		c.Forfeited = s
		c.Retire()
	}
	return c
}

// Streak is the one in progress, or nil.
func (c *Climb) Streak() *Streak { return c.game.state.Towers[c.id].Current }

func (c *Climb) store(s Streaks) {
	if c.game.state.Towers == nil {
		c.game.state.Towers = Towers{}
	}
	c.game.state.Towers[c.id] = s
}

// Begin starts a streak, with a dealt team or with the party.
func (c *Climb) Begin(dealt bool) {
	c.Retire()
	s := c.game.state.Towers[c.id]
	s.Current = &Streak{Seed: 1 + c.game.random.IntN(1<<30), Dealt: dealt}
	c.store(s)
}

// Retire ends the streak, if there is one. It stays on the board if it is among the best.
func (c *Climb) Retire() {
	if streak := c.Streak(); streak != nil {
		streak.InBattle = false
		s := c.game.state.Towers[c.id]
		c.store(Streaks{Ended: slices.Concat(s.Board(false), s.Board(true))})
	}
}

// The parts of a streak that have chance of their own. Each battle has the next after these.
const (
	playersDeal = iota
	contenderOrder
	firstBattle
)

func (s *Streak) chance(part int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(s.Seed), uint64(part)))
}

func (c *Climb) deal(part int) []battle.Creature {
	return c.dealer.Team(c.Streak().chance(part).IntN(1 << 30))
}

// Team is what the player battles with: copies of the party on even terms, with
// dealt creatures in the places that are left. A streak with a dealt team has only those.
func (c *Climb) Team() (team []battle.Creature) {
	streak := c.Streak()
	if streak == nil || !streak.Dealt {
		for _, own := range c.game.state.Party {
			team = append(team, c.dealer.Even(own))
		}
	}
	if streak == nil {
		return team
	}
	for _, dealt := range c.deal(playersDeal) {
		if len(team) < battle.MaxParty && !slices.ContainsFunc(team, func(own battle.Creature) bool { return own.Species == dealt.Species }) {
			team = append(team, dealt)
		}
	}
	return team
}

// A Bout is the next battle of a streak.
type Bout struct {
	Contender string // their id
	Look      string
	IsKeeper  bool
	Strength  battle.Strength
}

// Next tells who is to be met. No contender comes twice until all have come.
func (c *Climb) Next() Bout {
	streak := c.Streak()
	wins := max(streak.Wins, 0)
	next := Bout{Contender: c.tower.Keeper, IsKeeper: (wins+1)%KeeperEvery == 0, Strength: battle.Master}
	if !next.IsKeeper {
		contenders := slices.DeleteFunc(slices.Sorted(maps.Keys(c.tower.Contenders)), func(id string) bool { return id == c.tower.Keeper })
		order := streak.chance(contenderOrder).Perm(len(contenders))
		next.Contender, next.Strength = contenders[order[(wins-wins/KeeperEvery)%len(order)]], strengthAfter(wins)
	}
	next.Look = c.tower.Contenders[next.Contender].Look
	return next
}

func strengthAfter(wins int) battle.Strength {
	const skilledFrom, masterFrom = 2, 10
	switch {
	case wins >= masterFrom:
		return battle.Master
	case wins >= skilledFrom:
		return battle.Skilled
	}
	return battle.Novice
}

// Battle begins the next battle. Until Finish, the streak counts as lost.
func (c *Climb) Battle() (*Encounter, error) {
	streak, next, team := c.Streak(), c.Next(), c.Team()
	if streak.Lead > 0 && streak.Lead < len(team) {
		team[0], team[streak.Lead] = team[streak.Lead], team[0]
	}
	e, err := c.game.newExhibition(opponent{
		name: "contender." + next.Contender + ".name", look: next.Look, music: cmp.Or(c.tower.Contenders[next.Contender].Music, c.tower.Music),
		boss: c.tower.boss(next.Contender), team: c.deal(firstBattle + streak.Wins), strength: next.Strength,
	}, team)
	if err != nil {
		return nil, refusal("world.cannot_fight")
	}
	streak.InBattle = true
	return e, nil
}

// Finish counts a battle. One that was never shown, as when the state could not be stored, costs nothing.
func (c *Climb) Finish(e *Encounter) {
	e.tellMods()
	streak := c.Streak()
	streak.InBattle = false
	switch {
	case e.Won():
		streak.Wins, streak.Ticks, streak.Team = min(streak.Wins+1, maxWins), c.game.state.Ticks, nil
		for _, member := range e.fight.Party() {
			streak.Team = append(streak.Team, member.Species)
		}
	case e.Over():
		c.Retire()
	}
}
