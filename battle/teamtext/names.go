package teamtext

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold reduces a name to its letters and digits, without case or accents.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// nameOf returns a record's name, or its id if the catalogue has none.
func nameOf(words Words, kind, id string) string {
	key := kind + "." + id
	if name := words.Text(key); name != key {
		return name
	}
	return id
}

// A spelling is one way to write a record.
type spelling struct{ folded, shown, id string }

// An index finds records by id or name. Where two are spelt alike, an id beats
// a name, and an earlier language a later one.
type index []spelling

func newIndex(kind string, ids []string, languages []Words) index {
	var x index
	for _, id := range ids {
		x = append(x, spelling{fold(id), nameOf(languages[0], kind, id), id})
	}
	for _, words := range languages {
		for _, id := range ids {
			name := nameOf(words, kind, id)
			x = append(x, spelling{fold(name), name, id})
		}
	}
	return x
}

func (x index) find(name string) (id string, ok bool) {
	folded := fold(name)
	i := slices.IndexFunc(x, func(s spelling) bool { return s.id == name })
	if i < 0 {
		i = slices.IndexFunc(x, func(s spelling) bool { return s.folded == folded })
	}
	if i < 0 || folded == "" {
		return "", false
	}
	return x[i].id, true
}

func (x index) has(name string) bool {
	_, ok := x.find(name)
	return ok
}

// nearest returns the name that a misspelling is likely meant for, or "".
func (x index) nearest(name string) string {
	folded := []rune(fold(name))
	shown, best := "", min(len(folded)/3, 3)+1
	for _, s := range x {
		if d := distance(folded, []rune(s.folded)); d < best {
			shown, best = s.shown, d
		}
	}
	return shown
}

// unknown is the refusal of a name, with a guess if there is a good one.
func (x index) unknown(key, name string) error {
	if guess := x.nearest(name); guess != "" {
		return refuse("teamtext.misspelt", "name", name, "guess", guess)
	}
	return refuse(key, "name", name)
}

// distance counts the letters to add, drop, change or swap to turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
