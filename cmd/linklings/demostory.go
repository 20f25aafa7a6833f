package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/client"
)

// demoStory tells of a finished tournament.
type demoStory struct {
	out   io.Writer
	words *loader.Catalogue
	state client.State
}

func (s demoStory) say(before, key string, args ...string) {
	fmt.Fprintln(s.out, before+s.words.Text(key, args...))
}

func (s demoStory) name(id string) string {
	entrant, _ := s.state.Entrant(id)
	return entrant.Name
}

func (s demoStory) tell(ctx context.Context, from *client.Client) error {
	b, champion := s.state.Tour.Bracket, s.state.Tour.ChampionID
	for _, m := range slices.Backward(b.Matches) {
		if !m.Has(champion) || len(m.Games) == 0 {
			continue
		}
		replay, err := from.Replay(ctx, m.Games[len(m.Games)-1].Replay)
		if err != nil {
			return err
		}
		title := "online.demo.last"
		if b.Format.Knockout() {
			title = "online.demo.final"
		}
		s.say("\n", title, "a", replay.Names[0], "b", replay.Names[1])
		s.narrate(replay)
		break
	}
	s.printBracket(b)
	_, err := fmt.Fprintln(s.out, "\nchampion:", s.name(champion))
	return err
}

func (s demoStory) narrate(replay battle.Replay) {
	var tableau battle.Tableau
	creature := func(side, slot int) string {
		who := tableau.Sides[side].Party[slot]
		name := s.words.Text(battle.DisplayName(who.Nickname, who.Species))
		return s.words.Text("fight.owned", "trainer", replay.Names[side], "name", name)
	}
	events := slices.Clone(replay.Opening)
	for _, step := range replay.Steps {
		events = append(events, step.Events...)
	}
	for _, e := range events {
		tableau.Apply(e)
		if e.Kind == battle.EventTurn {
			s.say("  ", "online.demo.turn", "n", strconv.Itoa(e.Amount))
		} else if key, args := e.Message(creature); key != "" {
			s.say("    ", key, args...)
		}
	}
}

func (s demoStory) printBracket(b *bracket.Bracket) {
	for round := 1; round <= b.Rounds; round++ {
		heading := "\n" + s.words.Text("online.tree.round", "n", strconv.Itoa(round)) + "\n"
		for _, m := range b.Matches {
			if line := s.matchLine(m); m.Round == round && line != "" {
				fmt.Fprintln(s.out, heading+"  "+line)
				heading = ""
			}
		}
	}
	s.say("\n", "online.tour.standings")
	for _, r := range b.Standings() {
		s.say("  ", "online.demo.record", "rank", strconv.Itoa(r.Rank), "name", s.name(r.ID),
			"wins", strconv.Itoa(r.Wins), "draws", strconv.Itoa(r.Draws), "losses", strconv.Itoa(r.Losses))
	}
}

func (s demoStory) matchLine(m bracket.Match) string {
	switch {
	case m.State == bracket.Bye && m.Winner != "":
		return s.words.Text("online.demo.bye", "name", s.name(m.Winner))
	case m.State != bracket.Done:
		return ""
	}
	note := s.words.Text("online.how_name", "id", m.How.RelayWord())
	switch m.Section {
	case bracket.Losers:
		note += ", " + s.words.Text("online.tree.losers", "n", strconv.Itoa(m.Stage))
	case bracket.Final:
		note += ", " + s.words.Text("online.tree.grand_final")
	}
	return fmt.Sprintf("%-10s %d:%d  %-10s (%s)", s.name(m.A), m.Wins(m.A), m.Wins(m.B), s.name(m.B), note)
}
