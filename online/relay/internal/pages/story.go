package pages

import (
	"cmp"
	"fmt"

	"linklings/battle"
)

// A turn's number is 0 for the opening.
type turn struct {
	Number int    `json:"number"`
	Lines  []line `json:"lines"`
}

type line struct {
	Kind battle.EventKind `json:"kind"`
	Side int              `json:"side"`
	Text string           `json:"text"`

	// Art is the picture of a creature that enters, or the badge of a move's type.
	Art string `json:"-"`
}

// A teamMember is as much of a creature as the replay has.
type teamMember struct {
	// Species is "" for one that spectators have not seen.
	Species  string   `json:"species,omitempty"`
	Nickname string   `json:"nickname,omitempty"`
	Level    int      `json:"level,omitempty"`
	Item     string   `json:"item,omitempty"`
	Moves    []string `json:"moves,omitempty"`
	Fainted  bool     `json:"fainted"`

	Name      string   `json:"-"`
	ItemName  string   `json:"-"`
	MoveNames []string `json:"-"`
	Art       string   `json:"-"`
}

// A story is a replay's events in the game's own sentences.
type story struct {
	words   words
	replay  *battle.Replay
	tableau battle.Tableau
	turns   []turn
}

func narrate(w words, replay *battle.Replay) *story {
	s := &story{words: w, replay: replay, turns: []turn{{Lines: []line{}}}}
	for _, e := range replay.Opening {
		s.tell(e)
	}
	for _, step := range replay.Steps {
		for _, e := range step.Events {
			s.tell(e)
		}
	}
	return s
}

func (s *story) tell(e battle.Event) {
	if e.Side < 0 || e.Side > 1 || e.Slot < 0 || e.Slot >= battle.MaxParty {
		return
	}
	s.tableau.Apply(e)
	if e.Kind == battle.EventTurn {
		s.turns = append(s.turns, turn{e.Amount, []line{}})
		return
	}
	told := line{Kind: e.Kind, Side: e.Side}
	if key, args := e.Message(s.name); key != "" {
		told.Text = s.words.Text(key, args...)
	}
	who := s.tableau.Sides[e.Side].Party[e.Slot]
	switch {
	case e.Kind == battle.EventEnter:
		told.Art = creatureArt(who.Species, ".icon")
	case e.Kind == battle.EventMove:
		told.Art = typeArt(e.Type)
	case e.Kind == battle.EventHit && !e.Decoy && who.HP > 0:
		told.Text = fmt.Sprintf("%s has %d%% left.", s.name(e.Side, e.Slot), percentLeft(who))
	case (e.Kind == battle.EventHurt || e.Kind == battle.EventHeal) && told.Text != "" && who.HP > 0:
		told.Text += fmt.Sprintf(" (%d%% left)", percentLeft(who))
	}
	if told.Text != "" {
		now := &s.turns[len(s.turns)-1]
		now.Lines = append(now.Lines, told)
	}
}

// percentLeft is never 0 for a creature that can still fight.
func percentLeft(who battle.Portrait) int { return max(100*who.HP/max(who.MaxHP, 1), 1) }

func (s *story) name(side, slot int) string {
	who := s.tableau.Sides[side].Party[slot]
	name := s.words.Text(battle.DisplayName(who.Nickname, who.Species))
	return s.words.Text("fight.owned", "trainer", s.replay.Names[side], "name", name)
}

// team gives a side as the battle left it.
func (s *story) team(side int) []teamMember {
	shown, brought := s.tableau.Sides[side], s.replay.Teams[side]
	team := []teamMember{}
	for slot, who := range shown.Party[:shown.Size] {
		m := teamMember{
			Species: who.Species, Nickname: who.Nickname, Level: who.Level, Fainted: who.HP == 0 && !who.Unseen,
			Name: cmp.Or(s.nameOf("species", who.Species), s.words.Text("fight.unseen")), Art: creatureArt(who.Species, ".icon"),
		}
		if slot < len(brought) {
			s.addSheet(&m, brought[slot])
		}
		team = append(team, m)
	}
	return team
}

func (s *story) addSheet(m *teamMember, c battle.Creature) {
	if s.replay.Profile.Engine > 1 { // the first has no held items
		m.Item, m.ItemName = c.Item, s.nameOf("item", c.Item)
	}
	for _, move := range c.Moves {
		m.Moves, m.MoveNames = append(m.Moves, move.ID), append(m.MoveNames, s.nameOf("move", move.ID))
	}
}

// nameOf gives the bare id of what only a cart names.
func (s *story) nameOf(kind, id string) string {
	if key := kind + "." + id; s.words.Has(key) {
		return s.words.Text(key)
	}
	return id
}
