package battle

const (
	maxStage = 6
	maxStat  = 999
)

// These tables run from stage -6 to 6, and are never written to.
var (
	// statPercents multiply a stat, and engine 1's accuracy.
	statPercents = [...]int16{25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400}
	// accuracyPercents multiply engine 2's accuracy.
	accuracyPercents = [...]int16{33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300}
)

func stagePercent(stage int8) int { return int(statPercents[stage+maxStage]) }

func accuracyPercent(stage int8) int { return int(accuracyPercents[stage+maxStage]) }

func (s *side) restage(which stat) {
	s.current[which] = uint16(clamp(int(s.plain[which])*stagePercent(s.stages[which])/100, 1, maxStat))
}

// applyPenalty slows a paralysed creature or weakens a burned one. Engine 1
// applies it again and again to the same stat.
func (s *side) applyPenalty() {
	switch s.status {
	case paralysis:
		s.current[spe] = max(1, s.current[spe]/4)
	case burn:
		s.current[atk] = max(1, s.current[atk]/2)
	}
}

// refreshStats brings the current stats up to date, as engine 2 always keeps them.
func (s *side) refreshStats() {
	for which := atk; which <= spd; which++ {
		s.restage(which)
	}
	s.applyPenalty()
}

type stageChange struct {
	which stat
	by    int8
}

// shiftStages applies changes to s, made by user's move, and reports whether
// any took. A guarded creature takes only the raises.
func (b *Battle) shiftStages(user, s *side, changes []stageChange, guarded bool) (changed bool) {
	for _, c := range changes {
		if (c.by > 0 || !guarded) && b.shiftStage(user, s, c.which, c.by) {
			changed = true
		}
	}
	return changed
}

// shiftOwnStages applies changes that a creature makes to itself.
func (b *Battle) shiftOwnStages(s *side, changes []stageChange) bool {
	return b.shiftStages(s, s, changes, false)
}

func (b *Battle) shiftStage(user, s *side, which stat, by int8) bool {
	from := s.stages[which]
	to := max(-maxStage, min(from+by, maxStage))
	if to == from {
		return false
	}
	stuck := which < acc && (by > 0 && s.current[which] == maxStat || by < 0 && s.current[which] == 1)
	if stuck {
		// The stage moves all the same, and steps back by only one.
		to -= max(-1, min(by, 1))
	}
	s.stages[which] = to
	switch {
	case b.engine2:
		s.refreshStats()
	case !stuck:
		if which < acc {
			s.restage(which)
		}
		b.foe(user).applyPenalty()
	}
	if stuck {
		b.tellStages(s, "")
		return false
	}
	b.tellStage(s, which, int(to-from))
	return true
}

func (r *Rules) namedStages(s [stageCount]int8) Stages {
	named := Stages{Atk: int(s[atk]), Def: int(s[def]), Spe: int(s[spe]), Acc: int(s[acc]), Eva: int(s[eva])}
	if r.engine2 {
		named.Spa, named.Spd = int(s[spa]), int(s[spd])
	} else {
		named.Spc = int(s[spa])
	}
	return named
}

// packedStages is the inverse of namedStages.
func (r *Rules) packedStages(named Stages) (stages [stageCount]int8) {
	if !r.engine2 {
		named.Spa = named.Spc
	}
	for which, stage := range [...]int{atk: named.Atk, def: named.Def, spe: named.Spe, spa: named.Spa, spd: named.Spd, acc: named.Acc, eva: named.Eva} {
		stages[which] = int8(stage)
	}
	return stages
}
