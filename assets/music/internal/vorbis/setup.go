package vorbis

// A setup is the stream's third header: all that its packets refer to.
type setup struct {
	books    []codebook
	floors   []floor
	residues []residue
	mappings []mapping
	modes    []mode

	// entries and values count those of the books so far.
	entries           int
	values            int64
	damaged, tooLarge bool
}

type mapping struct {
	couplings [][2]int // the channels of a magnitude and its angle
	submapOf  [maxChannels]int
	submaps   []submap
}

type submap struct {
	floor   *floor
	residue *residue
}

type mode struct {
	long    bool
	mapping *mapping
}

// require notes a broken rule, and reports whether reading should go on.
func (s *setup) require(ok bool) bool {
	s.damaged = s.damaged || !ok
	return !s.damaged
}

// pick follows an index in the header. A bad one gives a blank, to read on with.
func pick[T any](s *setup, list []T, index int) *T {
	if !s.require(index < len(list)) {
		return new(T)
	}
	return &list[index]
}

func readList[T any](s *setup, r *bitReader, countBits int, read func(*bitReader) T) (list []T) {
	for count := r.read(countBits) + 1; len(list) < count && s.require(!r.ended()); {
		list = append(list, read(r))
	}
	return list
}

func (s *setup) read(r *bitReader, channels int) {
	s.books = readList(s, r, 8, s.readCodebook)
	readList(s, r, 6, func(r *bitReader) bool { return s.require(r.read(16) == 0) })
	s.floors = readList(s, r, 6, s.readFloor)
	s.residues = readList(s, r, 6, s.readResidue)
	s.mappings = readList(s, r, 6, func(r *bitReader) mapping { return s.readMapping(r, channels) })
	s.modes = readList(s, r, 6, func(r *bitReader) mode {
		long := r.flag()
		window, transform := r.read(16), r.read(16)
		s.require(window == 0 && transform == 0)
		return mode{long, pick(s, s.mappings, r.read(8))}
	})
	s.require(r.flag())
}

func (s *setup) readMapping(r *bitReader, channels int) (m mapping) {
	s.require(r.read(16) == 0)
	submaps := 1
	if r.flag() {
		submaps += r.read(4)
	}
	if r.flag() {
		m.couplings = readList(s, r, 8, func(r *bitReader) [2]int {
			pair := [2]int{r.read(width(channels - 1)), r.read(width(channels - 1))}
			s.require(pair[0] != pair[1])
			return pair
		})
	}
	s.require(r.read(2) == 0)
	for channel := 0; submaps > 1 && channel < channels; channel++ {
		m.submapOf[channel] = r.read(4)
		s.require(m.submapOf[channel] < submaps)
	}
	for range submaps {
		r.read(8) // unused
		m.submaps = append(m.submaps, submap{pick(s, s.floors, r.read(8)), pick(s, s.residues, r.read(8))})
	}
	return m
}
