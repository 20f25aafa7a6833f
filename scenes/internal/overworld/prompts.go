package overworld

import (
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/fight"
)

// present shows a prompt. Most are scenes of their own, which answer it or
// leave it to be cancelled when they have gone.
func (s *Scene) present(f *game.Frame, p *world.Prompt) {
	fresh := p != s.shown
	if f.Covered() && fresh {
		return
	}
	s.shown, s.dirty = p, s.dirty || fresh
	switch {
	case p.Kind == world.Say || p.Kind == world.Choose:
		if fresh {
			s.speech = newSpeech(f, p, s.words(f, p), portraitOf(f, s.game.Region, p))
		}
		if p.Growth != nil {
			fight.DrawGrowth(f, p.Growth)
		}
		if answer, done := s.speech.run(f, s.app.Options.TextSpeed); done {
			s.game.Answer(answer)
		}
	case p.Kind == world.Battle && !p.Encounter.Over():
		f.Music(p.Encounter.Music)
		s.swirl += s.speed()
		if drawCurtain(f, s.swirl) || !s.app.Options.Animations {
			s.swirl = 0
			f.Push(fight.Adventure(f, s.app, p.Encounter, s.speed()))
		}
	case fresh:
		s.open(f, p)
	case !f.Covered() && p.Kind == world.Battle && s.game.State().ChallengeMode.On:
		s.clearOfTrades(f, s.game.State().Party, func(*game.Frame) { s.game.Answer(world.Cancel) })
	case !f.Covered():
		s.game.Answer(world.Cancel)
	}
}

func (s *Scene) open(f *game.Frame, p *world.Prompt) {
	answer := func(f *game.Frame, n int) {
		f.Pop()
		s.game.Answer(n)
	}
	switch p.Kind {
	case world.PickCreature:
		f.Push(&partyPage{s: s, title: s.words(f, p), picked: func(f *game.Frame, slot int) {
			s.withJournal(f, s.game.State().Party[slot], func(f *game.Frame) { answer(f, slot) })
		}})
	case world.PickMove:
		f.Push(&lessonPage{s: s, prompt: p, picked: answer})
	case world.Nickname:
		f.Push(game.NewEntry(game.Entry{
			Title: f.T("world.nickname_title", "name", speciesName(f, p.Creature.Species)), Text: p.Creature.Nickname, Max: 10,
			Done: func(_ *game.Frame, text string) { s.game.Name(text) },
		}))
	case world.Evolve:
		f.Push(&evolution{s: s, prompt: p})
	case world.Hatch:
		f.Push(&hatching{s: s, prompt: p})
	case world.Page:
		f.Push(&newPage{cataloguePage: s.catalogue(), id: p.Subject})
	case world.Shopping:
		f.Push(&shopPage{s: s})
	case world.Climbing:
		s.openTower(f, p.Subject)
	case world.Records:
		f.Push(s.board(p.Subject))
	case world.Boxes:
		f.Push(&boxPage{s: s})
	case world.Link:
		s.link(f)
	case world.GuestBook:
		f.Push(s.guestBook())
	case world.Credits:
		f.Push(&credits{s: s, roll: p.Roll})
	case world.Honour, world.Fame:
		f.Push(s.famePage(p.Kind == world.Fame))
	case world.Autosave:
		s.save(f, func(*game.Frame) { s.view.saved = noticeTicks })
	}
}

// words is a prompt's text.
func (s *Scene) words(f *game.Frame, p *world.Prompt) string {
	args := append([]string{"player", s.game.State().Name}, p.Args...)
	if p.Creature != nil {
		args = append(args, "name", creatureName(f, *p.Creature))
	}
	return f.T(p.Key, args...)
}
