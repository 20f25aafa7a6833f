package library

import (
	"reflect"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/saves"
	"linklings/scenes/internal/teams"
)

// OpenTeams shows the player's teams for an arena.
func (l *Library) OpenTeams(f *game.Frame) {
	l.PickArena(f, func(f *game.Frame, content *loader.Content) {
		l.edited = true
		l.PushIn(f, content, teams.New(l.conn.App, content))
	})
}

// FollowEdits brings each remembered team that the player built up to date with
// the one of its name. Call it once the team builder has closed.
func (l *Library) FollowEdits() {
	if !l.edited || l.Arenas == nil {
		return
	}
	l.edited = false
	arenas, memory, store := l.Arenas, l.conn.Memory, l.conn.App.Store
	l.conn.Tasks.Go(func() func(*game.Frame) {
		for _, content := range arenas {
			built, _ := store.Teams(teams.Shelf(content)) // the builder tells of any that cannot be read
			for _, last := range memory.Get().Lineups {
				i := slices.IndexFunc(built, func(t saves.Team) bool { return t.Name == last.Name })
				if i >= 0 && last.Fingerprint == content.Rules.Fingerprint() && !reflect.DeepEqual(built[i].Creatures, last.Creatures) {
					last.Team = built[i]
					memory.Change(func(o *saves.Online) { o.Choose(last) })
				}
			}
		}
		return nil
	})
}

// TeamFor gives the arena's last team if a rule admits it, and else a rental.
func (l *Library) TeamFor(f *game.Frame, content *loader.Content, rule battle.Rule) teams.Team {
	for _, last := range l.conn.Memory.Get().Lineups {
		if last.Fingerprint == content.Rules.Fingerprint() && content.Rules.CheckTeam(last.Creatures, rule) == nil {
			return teams.Team{Name: last.Name, Creatures: last.Creatures}
		}
	}
	return teams.Team{Name: f.T("online.team.rental"), Creatures: bot.Team(content.Rules, content.Rentals, rule, l.rental)}
}

// PickTeam has the player choose a team. then may be nil.
func (l *Library) PickTeam(f *game.Frame, content *loader.Content, rule battle.Rule, then func(*game.Frame, teams.Team)) {
	l.edited = true // the picker leads to the builder
	l.PushIn(f, content, teams.Pick(l.conn.App, content, rule, func(f *game.Frame, team teams.Team) {
		chosen := saves.Lineup{Fingerprint: content.Rules.Fingerprint(), Team: saves.Team{Name: team.Name, Creatures: team.Creatures}}
		l.conn.Memory.Change(func(o *saves.Online) { o.Choose(chosen) })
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
