package animator

// A flash is a swing in luminance and the swing back.
const (
	second    = 60  // frames
	swingSize = 0.1 // of white's luminance
	maxSwings = 6   // in a second
)

// swings counts those of one zone.
type swings struct {
	low, high float64        // since the last swing
	rising    int            // that swing's direction: 1 or -1, or 0 before any
	expiries  [maxSwings]int // the frames on which the last swings stop counting, oldest first
}

// direction is that of the swing of some size that a level would make, or 0.
func (s *swings) direction(level, size float64) int {
	switch {
	case s.rising <= 0 && level-s.low >= size:
		return 1
	case s.rising >= 0 && s.high-level >= size:
		return -1
	}
	return 0
}

// recent is how many there have been in the last second.
func (s *swings) recent(now int) (count int) {
	for _, expiry := range s.expiries {
		if now < expiry {
			count++
		}
	}
	return count
}

func (s *swings) record(level, size float64, now int) {
	if direction := s.direction(level, size); direction != 0 {
		s.rising, s.low, s.high = direction, level, level
		copy(s.expiries[:], s.expiries[1:])
		s.prolong(now)
	}
	s.low, s.high = min(s.low, level), max(s.high, level)
}

// goesOn reports whether a level takes the last swing further.
func (s *swings) goesOn(level float64) bool {
	return s.rising > 0 && level > s.high || s.rising < 0 && level < s.low
}

// prolong counts the last swing from now.
func (s *swings) prolong(now int) { s.expiries[maxSwings-1] = now + second + 1 }
