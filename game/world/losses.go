package world

import "maps"

// Losses is what a playthrough has lost for good. It is kept outside the save,
// so that neither quitting nor going back to a backup undoes one.
type Losses struct {
	// Fallen holds the ids of the creatures that fainted in the challenge mode.
	Fallen map[string]bool `json:"fallen,omitempty"`
	// Streaks holds, by seed, the wins with which a streak began a battle that it has not won.
	Streaks map[int]int `json:"streaks,omitempty"`
}

// NoteFallen adds creatures that have fainted.
func (l *Losses) NoteFallen(ids []string) {
	l.Fallen = made(l.Fallen)
	for _, id := range ids {
		l.Fallen[id] = true
	}
}

// NoteStreaks follows the streaks of a state that has been stored, and tells whether anything changed.
func (l *Losses) NoteStreaks(towers Towers) (changed bool) {
	for _, tower := range towers {
		streak := tower.Current
		if streak == nil {
			continue
		}
		wins, lost := l.Streaks[streak.Seed]
		switch {
		case streak.InBattle && (!lost || streak.Wins > wins):
			l.Streaks = made(l.Streaks)
			l.Streaks[streak.Seed], changed = streak.Wins, true
		case lost && streak.Wins > wins:
			delete(l.Streaks, streak.Seed)
			changed = true
		}
	}
	return changed
}

// Apply brings a state up to date. It ends no streak that has won more since.
func (l *Losses) Apply(s *State) {
	for _, tower := range s.Towers {
		if streak := tower.Current; streak != nil {
			wins, lost := l.Streaks[streak.Seed]
			streak.InBattle = streak.InBattle || lost && streak.Wins <= wins
		}
	}
	mode := &s.ChallengeMode
	if !mode.On || len(l.Fallen) == 0 {
		return
	}
	mode.Fallen = made(mode.Fallen)
	maps.Copy(mode.Fallen, l.Fallen) // with those that it has yet to be given, since a gift keeps its id
	for _, c := range s.Creatures() {
		if s.Rests(*c) {
			c.HP = 0
		}
	}
}
