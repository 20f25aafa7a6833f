package world

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Reward is something to wear or show. It has no effect on play.
type Reward struct {
	Kind    string `toml:"kind"`
	If      string `toml:"if"` // the club gives it once this holds; without it, only "award" does
	Order   int    `toml:"order"`
	Hides   int    `toml:"hides"`   // rows at the top of a walker, so that no hair shows above a hat
	Picture string `toml:"picture"` // of a trophy
}

// The kinds of reward.
const (
	Cape   = "cape"
	Scarf  = "scarf"
	Hat    = "hat"
	Title  = "title"
	Trophy = "trophy"
)

// garments are the kinds that are drawn over a person, the lowest first.
func garments() []string { return []string{Cape, Scarf, Hat} }

const (
	rewardFlag = "reward:"
	maxHidden  = 12 // rows: a walker's whole head
)

type reward struct {
	Reward
	id          string
	when        condition
	wear, sheet string // of a garment: what its pictures' names start with, and its walker's
}

func (c *compiler) linkRewards() {
	c.rewards = map[string]*reward{}
	records(c, "rewards", c.data.Rewards, func(id string, record Reward) {
		if kinds := append(garments(), Title, Trophy); !slices.Contains(kinds, record.Kind) {
			c.lacks("kind is hat, scarf, cape, title or trophy, not %q", record.Kind, slices.Values(kinds))
		}
		if record.Hides < 0 || record.Hides > maxHidden {
			c.fault("hides is from 0 to %d", maxHidden)
		}
		if len(id) > maxLinkID {
			c.exceed("the id of a reward may be %d bytes long at most", maxLinkID)
		}
		r := &reward{Reward: record, id: id, when: c.condition(strings.Fields(record.If))}
		if slices.Contains(garments(), r.Kind) {
			r.wear, r.sheet = "wear."+id, "wear."+id+".sheet"
		}
		c.rewards[id] = r
	})
}

func (c *checker) rewardResources() {
	records(&c.compiler, "rewards", c.rewards, func(id string, r *reward) {
		c.label("reward." + id)
		c.text("about.reward."+id, NoteWidth, 1)
		c.picture(AsWalker, r.sheet)
		c.picture(AsExhibit, r.Picture)
		c.flags(r.when)
	})
}

func (m *remarker) unusedRewards() {
	records(&m.compiler, "rewards", m.rewards, func(id string, r *reward) {
		m.unless(r.when != nil || m.mayDo(id, "award"), "", `it has no "if", and no script gives it with "award %s"`, id)
	})
}

// A Milestone is a reward as it stands for the player.
type Milestone struct {
	Reward
	ID          string
	Owned, Worn bool
	// Due is set once its condition holds. Have and Need measure the way there, if Need is not 0.
	Due        bool
	Have, Need int
}

// HasRewards tells whether there is anything to wear or show in this game.
func (r *Region) HasRewards() bool { return len(r.rewards) > 0 }

// Milestones lists every reward in order.
func (g *Adventure) Milestones() []Milestone {
	var all []Milestone
	for _, id := range slices.Sorted(maps.Keys(g.rewards)) {
		r := g.rewards[id]
		m := Milestone{Reward: r.Reward, ID: id, Owned: g.owns(id), Worn: slices.Contains(g.state.Club.Worn, id)}
		m.Due = r.when != nil && g.holds(g.state, r.when)
		if len(r.when) == 1 && len(r.when[0]) == 1 {
			if t := r.when[0][0]; !t.not && t.compare == ">=" {
				m.Have, m.Need = min(g.count(g.state, t), t.number), t.number
			}
		}
		all = append(all, m)
	}
	slices.SortStableFunc(all, func(a, b Milestone) int { return cmp.Compare(a.Order, b.Order) })
	return all
}

// NextMilestone is the club's reward that the player is nearest to.
func (g *Adventure) NextMilestone() (Milestone, bool) {
	ahead := slices.DeleteFunc(g.Milestones(), func(m Milestone) bool { return m.Owned || m.If == "" })
	if len(ahead) == 0 {
		return Milestone{}, false
	}
	left := func(m Milestone) int {
		if m.Need == 0 && !m.Due {
			return maxLinks
		}
		return m.Need - m.Have
	}
	return slices.MinFunc(ahead, func(a, b Milestone) int { return cmp.Compare(left(a), left(b)) }), true
}

func (g *Adventure) owns(id string) bool { return g.state.Flags[rewardFlag+id] > 0 }

// Wear puts a reward on, in place of any other of its kind, or takes it off.
func (g *Adventure) Wear(id string, on bool) error {
	r := g.rewards[id]
	if r == nil || !g.owns(id) || r.Kind == Trophy {
		return errNotNow
	}
	club := &g.state.Club
	club.Worn = slices.DeleteFunc(club.Worn, func(worn string) bool {
		return worn == id || on && (g.rewards[worn] == nil || g.rewards[worn].Kind == r.Kind)
	})
	if on {
		club.Worn = append(club.Worn, id)
	}
	return nil
}

// award gives a reward that the player lacks, and offers to put it on.
func (g *Adventure) award(id string) {
	r := g.rewards[id]
	if g.owns(id) {
		return
	}
	g.state.Flags[rewardFlag+id] = 1
	g.sound("item")
	g.then(func() { g.stage.Picture = r.Picture })
	g.tell("club.got."+r.Kind, "id", id)
	g.then(func() { g.stage.Picture = "" })
	if r.Kind == Trophy {
		return
	}
	g.confirm(Prompt{Key: "club.put_on." + r.Kind}, func(yes bool) {
		if yes && g.Wear(id, true) == nil && r.Kind != Title {
			g.twirl()
		}
	})
}

// twirl turns the player round once, to show what they have put on.
func (g *Adventure) twirl() {
	const ticks = 10
	before := g.player.facing
	for _, d := range []Direction{Left, Down, Down, Down, Right, before} {
		g.then(func() { g.player.facing = d })
		g.pause(ticks)
	}
}

// handOutRewards gives all that are due, and then says what comes next.
func (g *Adventure) handOutRewards(speaker string) {
	say := func(key string, args ...string) {
		g.put(Prompt{Kind: Say, Speaker: speaker, Key: key, Args: args}, nil)
	}
	next, more := g.NextMilestone()
	switch {
	case !more:
		say("club.patron.all")
	case next.Due:
		say("club.patron.stamp", "id", next.ID)
		g.then(func() { g.award(next.ID) })
		g.then(func() { g.handOutRewards(speaker) })
	case next.Have > 0:
		say("club.patron.nearer", "id", next.ID, "have", strconv.Itoa(next.Have), "need", strconv.Itoa(next.Need))
	default:
		say("club.patron.next", "id", next.ID)
	}
}
