package battle

const (
	maxStage = 6
	maxStat  = 999
)

// stagePercent is what a stage multiplies a stat by, and engine 1's accuracy.
func stagePercent(stage int8) int {
	return int([...]int16{25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400}[stage+maxStage])
}

// accuracyPercent is what a stage multiplies accuracy by on engine 2.
func accuracyPercent(stage int8) int {
	return int([...]int16{33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300}[stage+maxStage])
}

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

// shiftStages applies a set of changes to s, made by user's move, and reports whether any took.
func (b *Battle) shiftStages(user, s *side, changes *[stageCount]int8) (changed bool) {
	for which, by := range changes {
		if by != 0 && b.shiftStage(user, s, stat(which), by) {
			changed = true
		}
	}
	return changed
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

// guardedChanges drops the changes that a stage guard keeps the foe from making.
func (s *side) guardedChanges(changes [stageCount]int8) [stageCount]int8 {
	if s.has(stageGuarded) {
		for i := range changes {
			changes[i] = max(changes[i], 0)
		}
	}
	return changes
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
