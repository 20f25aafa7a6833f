package battle

// UsualDealtLevel is that of a middling species in a random team. It is high so
// that one level is a small step, and leaves room above for the weak.
const UsualDealtLevel = 80

// dealtLevels gives each form its tuned level. One with none gets the level at
// which its stats add up to what the tuned ones' do.
func (r *Rules) dealtLevels(forms []speciesID, tuned map[string]int) []int {
	var usualSum, tunedSum, tunedCount int64
	for _, form := range forms {
		usualSum += UsualDealtLevel * r.statTotal(form)
		if level, ok := tuned[r.species[form].ID]; ok {
			tunedSum += int64(level) * r.statTotal(form)
			tunedCount++
		}
	}
	par := usualSum / int64(len(forms))
	if tunedCount > 0 {
		par = tunedSum / tunedCount
	}
	levels := make([]int, len(forms))
	for i, form := range forms {
		level, ok := tuned[r.species[form].ID]
		if !ok {
			total := r.statTotal(form)
			level = int((par + total/2) / total)
		}
		levels[i] = clamp(level, 1, MaxLevel)
	}
	return levels
}

// statTotal adds up a species' trained stats at the top level. Lower ones have them in proportion.
func (r *Rules) statTotal(form speciesID) int64 {
	return r.statTotalOf(form, new(fullyTrained()))
}

func (r *Rules) statTotalOf(form speciesID, c *Creature) (total int64) {
	stats := r.plainStats(form, c, MaxLevel)
	if !r.engine2 {
		stats[spd] = stats[spa] // the one special stat does both jobs
	}
	for _, value := range stats {
		total += int64(value)
	}
	return total
}
