package library

import (
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/scenes/internal/teams"
)

// OpenTeams shows the player's teams for an arena.
func (l *Library) OpenTeams(f *game.Frame) {
	l.PickArena(f, func(f *game.Frame, content *loader.Content) { l.PushIn(f, content, teams.New(l.conn.App, content)) })
}

// A lineup is the team that the player last chose, and the arena that it is for.
type lineup struct {
	teams.Team
	fingerprint string
}

// TeamFor gives the last team if a rule admits it, and else a rental.
func (l *Library) TeamFor(f *game.Frame, content *loader.Content, rule battle.Rule) teams.Team {
	last := l.lastTeam
	if last.fingerprint == content.Rules.Fingerprint() && content.Rules.CheckTeam(last.Creatures, rule) == nil {
		return last.Team
	}
	return teams.Team{Name: f.T("online.team.rental"), Creatures: bot.Team(content.Rules, content.Rentals, rule, l.rental)}
}

// PickTeam has the player choose a team. then may be nil.
func (l *Library) PickTeam(f *game.Frame, content *loader.Content, rule battle.Rule, then func(*game.Frame, teams.Team)) {
	l.PushIn(f, content, teams.Pick(l.conn.App, content, rule, func(f *game.Frame, team teams.Team) {
		l.lastTeam = lineup{team, content.Rules.Fingerprint()}
		if then != nil {
			then(f, team)
		}
	}))
}

// TeamRow shows the team that the player would bring, and lets them change it.
func (l *Library) TeamRow(f *game.Frame, c *game.Column, content *loader.Content, rule battle.Rule) teams.Team {
	team, label := l.TeamFor(f, content, rule), f.T("online.team.label")
	item := c.Item(label, teams.IconSize+4)
	DrawTeamRow(f, item, label, team.Name, content, team.Creatures)
	if item.Pressed {
		l.PickTeam(f, content, rule, nil)
	}
	return team
}
