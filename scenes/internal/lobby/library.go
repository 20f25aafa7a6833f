package lobby

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/scenes/internal/replays"
	"linklings/scenes/internal/teams"
)

// pickArena asks which arena something is for.
func (t *Tab) pickArena(f *game.Frame, then func(*game.Frame, *loader.Content)) {
	all := t.arenas
	var titles []string
	for _, content := range all {
		titles = append(titles, arenaTitle(f, content))
	}
	f.Push(game.Pick(f.T("online.form.arena"), titles, func(f *game.Frame, i int) { then(f, all[i]) }))
}

// pushIn shows a scene in an arena's own art and words.
func (t *Tab) pushIn(f *game.Frame, content *loader.Content, scene game.Scene) {
	f.PushSkinned(scene, game.NewSkin(t.app.Dress(content)))
}

func (t *Tab) openTeams(f *game.Frame) {
	t.pickArena(f, func(f *game.Frame, content *loader.Content) { t.pushIn(f, content, teams.New(t.app, content)) })
}

func (t *Tab) openReplays(f *game.Frame) {
	if c := t.client; c != nil {
		f.Push(replays.New(t.app, func(code string) (battle.Replay, error) { return c.Replay(t.ctx, code) }))
	} else {
		f.Push(replays.New(t.app, nil))
	}
}

// A lineup is the team that the player last chose, and the arena that it is for.
type lineup struct {
	teams.Team
	fingerprint string
}

// teamFor gives the last team if a rule admits it, and else a rental.
func (t *Tab) teamFor(f *game.Frame, content *loader.Content, rule battle.Rule) teams.Team {
	last := t.setup.team
	if last.fingerprint == content.Rules.Fingerprint() && content.Rules.CheckTeam(last.Creatures, rule) == nil {
		return last.Team
	}
	return teams.Team{Name: f.T("online.team.rental"), Creatures: bot.Team(content.Rules, content.Rentals, rule, t.setup.rental)}
}

func (t *Tab) pickTeam(f *game.Frame, content *loader.Content, rule battle.Rule, then func(*game.Frame, teams.Team)) {
	t.pushIn(f, content, teams.Pick(t.app, content, rule, func(f *game.Frame, team teams.Team) {
		t.setup.team = lineup{team, content.Rules.Fingerprint()}
		if then != nil {
			then(f, team)
		}
	}))
}

// teamRow shows the team that the player would bring, and lets them change it.
func (t *Tab) teamRow(f *game.Frame, c *game.Column, content *loader.Content, rule battle.Rule) teams.Team {
	team, label := t.teamFor(f, content, rule), f.T("online.team.label")
	item := c.Item(label, teams.IconSize+4)
	drawTeamRow(f, item, label, team.Name, content, team.Creatures)
	if item.Pressed {
		t.pickTeam(f, content, rule, nil)
	}
	return team
}

func drawTeamRow(f *game.Frame, item game.Item, title, detail string, content *loader.Content, team []battle.Creature) {
	icons, words := game.CutRight(item.Rect, min(len(team)*teams.IconSize, item.Rect.Dx()-84))
	first, second := game.CutTop(game.Centred(words, words.Dx(), 26), 13)
	f.TextIn(first, game.AlignLeft, item.Ink, title)
	f.TextIn(second, game.AlignLeft, item.Dim, detail)
	drawTeam(f, icons, content, team)
}

// drawTeam draws icons from an arena's art, which the launcher's may lack.
func drawTeam(f *game.Frame, r image.Rectangle, content *loader.Content, team []battle.Creature) {
	step := min(teams.IconSize, (r.Dx()-teams.IconSize)/max(1, len(team)-1))
	x := r.Min.X + (r.Dx()-teams.IconSize-step*(len(team)-1))/2
	for i, c := range team {
		drawIcon(f, content, c.Species, x+i*step, r.Min.Y+(r.Dy()-teams.IconSize)/2, game.Look{})
	}
}

// drawLineup draws a team, with its leader at full size if there is room.
func drawLineup(f *game.Frame, r image.Rectangle, content *loader.Content, team []battle.Creature) {
	if leader, ok := content.Picture(team[0].Species); ok && r.Dy() >= leader.Rect.Dy()+teams.IconSize {
		place := r
		if team = team[1:]; len(team) > 0 {
			r, place = game.CutBottom(r, teams.IconSize+4)
		}
		place = game.Centred(place, leader.Rect.Dx(), leader.Rect.Dy())
		f.DrawImage(leader, place.Min.X, place.Min.Y, game.Look{})
	}
	drawTeam(f, r, content, team)
}

func drawIcon(f *game.Frame, content *loader.Content, species string, x, y int, look game.Look) {
	if icon, ok := content.Picture(species + ".icon"); ok {
		f.DrawImage(icon, x, y, look)
	}
}
