package world

import (
	"slices"
	"strings"
)

// A sideQuest is the goals that name it, in order. Its progress is kept in
// flags, so that it stays listed and a goal stays done whatever happens later.
type sideQuest struct {
	id    string
	flag  string // set once it is listed
	goals []goal
}

// Quest is a side quest as the player knows it.
type Quest struct {
	ID      string
	Done    []string // the ids of its goals so far
	Current string   // the goal to do now; empty once it is finished
	Map     string   // where that goal, or else the last one, leads; may be empty
	// Landmark is the place on the region map that is nearest to Map.
	Landmark string
}

// Finished tells whether its last goal is done.
func (q Quest) Finished() bool { return q.Current == "" }

// A QuestChange is something that the player is told of a side quest.
type QuestChange uint8

// The changes.
const (
	QuestUnchanged QuestChange = iota
	QuestAdded
	QuestAdvanced
	QuestFinished
)

func (c *compiler) linkGoal(id string, g Goal) {
	linked := goal{
		Goal: g, id: id, flag: "goal:" + id,
		when: c.condition(strings.Fields(g.If)), done: c.condition(strings.Fields(g.Done)),
	}
	switch {
	case g.Quest != "" && g.Story:
		c.fault("a goal is part of a quest or of the story, not of both")
	case g.Quest != "" && linked.done == nil:
		c.fault("a goal needs done")
	case g.Quest == "" && (g.Done == "" || len(g.Route) == 0):
		c.fault("a goal of the story needs done and route")
	}
	for _, place := range g.Route {
		linked.route = append(linked.route, c.place(place))
	}
	c.goals = append(c.goals, linked)
}

// gatherQuests takes the side quests' goals out of the story's, which are in order.
func (c *compiler) gatherQuests() {
	places := map[string]int{}
	for _, g := range c.goals {
		if g.Quest == "" {
			continue
		}
		at, begun := places[g.Quest]
		if !begun {
			at, places[g.Quest] = len(c.quests), len(c.quests)
			c.quests = append(c.quests, sideQuest{id: g.Quest, flag: "quest:" + g.Quest})
		}
		if begun && g.If != "" {
			c.kind, c.id, c.part = "goals", g.id, ""
			c.fault("only a quest's first goal takes if, and by order that is %s", c.quests[at].goals[0].id)
		}
		c.quests[at].goals = append(c.quests[at].goals, g)
	}
	c.goals = slices.DeleteFunc(c.goals, func(g goal) bool { return g.Quest != "" })
}

// HasQuests tells whether there are any side quests to find.
func (r *Region) HasQuests() bool { return len(r.quests) > 0 }

// goalsDone counts up to the last that is done, as that makes the earlier ones needless.
func (q *sideQuest) goalsDone(s *State) int {
	for i := len(q.goals); i > 0; i-- {
		if s.Flags[q.goals[i-1].flag] > 0 {
			return i
		}
	}
	return 0
}

// followQuests lists and advances the side quests. It runs between events, so
// none is judged by a script's unfinished work.
func (g *Adventure) followQuests() {
	for i := range g.quests {
		q := &g.quests[i]
		if g.state.Flags[q.flag] == 0 {
			if !g.holds(g.state, q.goals[0].when) {
				continue
			}
			g.state.Flags[q.flag], g.questNews[i] = 1, QuestAdded
		}
		for at := q.goalsDone(g.state); at < len(q.goals); at++ {
			if !g.holds(g.state, q.goals[at].done) {
				continue
			}
			g.state.Flags[q.goals[at].flag] = 1
			if at == len(q.goals)-1 {
				g.questNews[i] = QuestFinished
			} else if g.questNews[i] == QuestUnchanged {
				g.questNews[i] = QuestAdvanced
			}
		}
	}
}

// QuestNews takes one kind of change that the player has not been told of, with
// all the quests that it came to. There is none if it gives no quests.
func (g *Adventure) QuestNews() (change QuestChange, quests []Quest) {
	for _, news := range g.questNews {
		change = max(change, news) // an ending often brings the next beginning
	}
	for i, news := range g.questNews {
		if news == change && news != QuestUnchanged {
			quests, g.questNews[i] = append(quests, g.quests[i].known(g.state)), QuestUnchanged
		}
	}
	return change, quests
}

// Quests lists the side quests that the player has come upon, in order.
func (g *Adventure) Quests() (all []Quest) {
	if !g.busy() {
		g.followQuests() // a menu may have finished one since the last tick
	}
	for i := range g.quests {
		if q := &g.quests[i]; g.state.Flags[q.flag] > 0 {
			all = append(all, q.known(g.state))
		}
	}
	return all
}

func (q *sideQuest) known(s *State) Quest {
	known, done := Quest{ID: q.id}, q.goalsDone(s)
	for _, g := range q.goals[:done] {
		known.Done = append(known.Done, g.id)
	}
	if done < len(q.goals) {
		known.Current = q.goals[done].id
	}
	if route := q.goals[min(done, len(q.goals)-1)].route; route != nil {
		end := route[len(route)-1].area
		known.Map = end.id
		if end.charted != nil {
			known.Landmark = end.charted.id
		}
	}
	return known
}

func (c *checker) goalResources(g goal) {
	c.kind, c.id = "goals", g.id
	c.text("goal."+g.id, NoteWidth, 2)
	c.flags(g.when)
	c.flags(g.done)
}

// questResources lets a quest of one goal go by the name of the map that it leads to.
func (c *checker) questResources(q sideQuest) {
	for _, g := range q.goals {
		c.goalResources(g)
	}
	if _, titled := c.Text("quest." + q.id); titled || len(q.goals) > 1 || q.goals[0].route == nil {
		c.label("quest." + q.id)
	}
}
