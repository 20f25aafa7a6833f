package battle

import (
	"slices"
	"strconv"
)

// A Description says what something does, as a list of sentences.
type Description []Phrase

// A Phrase is a catalogue key with its arguments: a sentence, or a part of one.
type Phrase struct {
	Key string
	// Aside marks a detail that can be left out where room is short.
	Aside bool

	args  []string // names and values in turn
	parts []phrasePart
}

// A phrasePart is an argument that is itself worded by the catalogue.
type phrasePart struct {
	name   string
	phrase Phrase
}

// Say makes a phrase; args are names and values in turn.
func Say(key string, args ...string) Phrase { return Phrase{Key: key, args: args} }

// Number adds a number to the phrase's arguments.
func (p Phrase) Number(name string, n int) Phrase {
	p.args = append(slices.Clip(p.args), name, strconv.Itoa(n))
	return p
}

// With adds another phrase to the phrase's arguments.
func (p Phrase) With(name string, part Phrase) Phrase {
	p.parts = append(slices.Clip(p.parts), phrasePart{name, part})
	return p
}

func (p Phrase) between(least, most int) Phrase { return p.Number("least", least).Number("most", most) }

// Text words the phrase by a catalogue.
func (p Phrase) Text(word func(key string, args ...string) string) string {
	args := slices.Clone(p.args)
	for _, part := range p.parts {
		args = append(args, part.name, part.phrase.Text(word))
	}
	return word(p.Key, args...)
}

// AllOf lists phrases as "a, b and c". There must be at least one.
func AllOf(phrases []Phrase) Phrase { return listed("does.list.and", phrases) }

// AnyOf lists phrases as "a, b or c". There must be at least one.
func AnyOf(phrases []Phrase) Phrase { return listed("does.list.or", phrases) }

func listed(lastJoint string, phrases []Phrase) Phrase {
	const most = 16 // a mod can have thousands of moves with one effect
	if len(phrases) > most {
		phrases = append(phrases[:most-2:most-2], Say("does.list.others").Number("n", len(phrases)-most+2))
	}
	list, joint := phrases[len(phrases)-1], lastJoint
	for _, p := range slices.Backward(phrases[:len(phrases)-1]) {
		list, joint = Say(joint).With("first", p).With("rest", list), "does.list.comma"
	}
	return list
}

// Named gives a phrase for each id, by a key such as "does.name.move".
func Named(key string, ids ...string) []Phrase {
	names := make([]Phrase, len(ids))
	for i, id := range ids {
		names[i] = Say(key, "id", id)
	}
	return names
}

// oddsOf words a chance of n in all. Data gives chances in 256ths, so it takes
// the simplest fraction that is within a 256th: 26 is 1 time in 10.
func oddsOf(n, all int) Phrase {
	if n >= all {
		return Say("does.odds.always")
	}
	times, in := n, all
	for _, simple := range [...]int{2, 3, 4, 5, 6, 8, 10, nearest(all, n), 20, 100} {
		near := nearest(n*simple, all)
		gap := max(near*all-n*simple, n*simple-near*all)
		// Close to never or always, a 256th is too large a part of what is left.
		if gap*256 <= all*simple && gap*20 <= min(n, all-n)*simple {
			times, in = near, simple
			break
		}
	}
	return Say("does.odds.times").Number("times", times).Number("in", in)
}

// nearest divides, rounding to the nearest.
func nearest(n, divisor int) int { return (2*n + divisor) / (2 * divisor) }

// shareOf words one part in divisor, to go before "of".
func shareOf(divisor int) Phrase {
	switch divisor {
	case 1:
		return Say("does.share.all")
	case 2:
		return Say("does.share.half")
	}
	return Say("does.share.part").Number("n", divisor)
}
