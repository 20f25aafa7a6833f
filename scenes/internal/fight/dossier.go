package fight

import (
	"cmp"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// A dossier is all that may be known of one creature. It is worked out from the
// view that the show has caught up with, and from nothing else.
type dossier struct {
	battle.Sheet
	inPlay      bool
	mayHold     bool // the edition has held items
	least, most battle.Stats
	matchups    []matchup // the most harmful first, without the neutral
	ranges      [battle.MaxMoves]battle.DamageRange

	source *battle.Sheet
}

// A matchup is the percentage of damage that a creature takes from a type.
type matchup struct {
	kind    string
	percent int
}

// refresh does nothing until the creature or the view is another.
func (d *dossier) refresh(f *game.Frame, s *scene, side, slot int) {
	view := &s.shown
	sheet := &view.Sides[side].Party[slot]
	if sheet == d.source {
		return
	}
	*d = dossier{Sheet: *sheet, source: sheet}
	d.inPlay = slot == view.Sides[side].Active && !s.news.Ordering
	d.mayHold = s.rules.Engine() > 1
	d.least, d.most = s.rules.StatRange(&view.Sides[side], slot)
	if s.Linked && s.feed != nil && !s.news.Ordering {
		d.askRanges(f, s.rules, *view, side, slot)
	}
	for _, kind := range s.rules.Dataset().Types {
		if percent := s.rules.Effectiveness(kind.ID, d.Types); percent != 100 && len(d.Types) > 0 {
			d.matchups = append(d.matchups, matchup{kind.ID, percent})
		}
	}
	slices.SortStableFunc(d.matchups, func(a, b matchup) int { return cmp.Compare(b.percent, a.percent) })
}

func (d *dossier) askRanges(f *game.Frame, rules *battle.Rules, view battle.View, side, slot int) {
	asked := d.source
	f.Tasks().Go(func() func(*game.Frame) {
		ranges := rules.DamageRanges(&view, side, slot)
		return func(*game.Frame) {
			if d.source == asked {
				d.ranges = ranges
			}
		}
	})
}

// taking gives the types from which it takes a share of damage, from least to most percent.
func (d *dossier) taking(least, most int) []matchup {
	list := d.matchups
	for len(list) > 0 && list[0].percent > most {
		list = list[1:]
	}
	for len(list) > 0 && list[len(list)-1].percent < least {
		list = list[:len(list)-1]
	}
	return list
}

func (d *dossier) weaknesses() []matchup { return d.taking(101, 1<<30) }
