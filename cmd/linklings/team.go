package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"linklings/battle/teamtext"
	"linklings/loader"
)

type teamCommand struct {
	Check   teamCheckCommand   `cmd:"" help:"Check the teams in a text file, and print them in canonical form."`
	Rentals teamRentalsCommand `cmd:"" help:"Print the rental teams as text."`
}

type teamCheckCommand struct {
	File  *os.File   `arg:"" help:"A text file of teams, or - for standard input."`
	Arena arenaFlags `embed:""`
}

func (c *teamCheckCommand) Run(g *globals) error {
	defer c.File.Close()
	content, err := c.Arena.load(g)
	if err != nil {
		return err
	}
	text, err := teamtext.Read(c.File)
	if err != nil {
		return err
	}
	english := content.Catalogue(loader.English)
	languages := []teamtext.Words{english}
	for _, language := range content.Languages()[1:] {
		languages = append(languages, content.Catalogue(language.Code))
	}
	teams, err := teamtext.Parse(text, content.Rules, languages...)
	if onLine, ok := errors.AsType[*teamtext.Error](err); ok {
		return fmt.Errorf("%s, line %d: %s", c.File.Name(), onLine.Line, english.Explain(onLine.Cause))
	} else if err != nil {
		return fmt.Errorf("%s: %s", c.File.Name(), english.Explain(err))
	}
	for _, notice := range teamtext.Report(teams, english) {
		fmt.Fprintln(os.Stderr, notice)
	}
	return printTeams(content, teams)
}

type teamRentalsCommand struct {
	Arena arenaFlags `embed:""`
}

func (c *teamRentalsCommand) Run(g *globals) error {
	content, err := c.Arena.load(g)
	if err != nil {
		return err
	}
	english := content.Catalogue(loader.English)
	var teams []teamtext.Team
	for _, rental := range content.Rentals {
		creatures, err := content.Rules.Rent(rental)
		if err != nil {
			return fmt.Errorf("rental %s: %s", rental.ID, english.Explain(err))
		}
		teams = append(teams, teamtext.Team{Name: english.Text("teams.rental", "id", rental.ID), Creatures: creatures})
	}
	return printTeams(content, teams)
}

func printTeams(content *loader.Content, teams []teamtext.Team) error {
	var texts []string
	for i, team := range teams {
		if team.Name == "" && i > 0 { // only a title line parts two teams
			team.Name = "Team " + strconv.Itoa(i+1)
		}
		texts = append(texts, teamtext.Format(team, content.Rules, content.Catalogue(loader.English)))
	}
	_, err := fmt.Print(strings.Join(texts, "\n"))
	return err
}
