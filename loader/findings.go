//go:build !js

package loader

import (
	"errors"
	"fmt"

	"linklings/mods/document"
)

// findings are those of one edition, and of two sorts. What looks wrong on any edition is
// reported, but what has no effect is only if that is so on every edition that the mod is for.
type findings struct{ wrong, idle []error }

func (f *findings) addWrong(problem error) { f.wrong = append(f.wrong, problem) }
func (f *findings) addIdle(problem error)  { f.idle = append(f.idle, problem) }

// A hinted finding has a suggestion, which is worked out only if it is shown.
type hinted struct {
	error
	hint func() string
}

// An unplaced finding is given its line only if it is shown, since that reads the file again.
type unplaced struct {
	file   *document.File
	at     document.Path
	reason string
}

func (u *unplaced) Error() string { return u.file.Name + ": " + u.reason }

// remarkf is faultf for a finding.
func (w *write) remarkf(field document.Path, format string, args ...any) error {
	return &unplaced{w.file, w.at.Join(field...), w.name().Join(field...).String() + ": " + fmt.Sprintf(format, args...)}
}

func inFull(problem error) error {
	if h, ok := errors.AsType[hinted](problem); ok {
		return fmt.Errorf("%w%s", inFull(h.error), h.hint())
	}
	if u, ok := errors.AsType[*unplaced](problem); ok {
		return u.file.Faultf(u.at, "%s", u.reason)
	}
	return problem
}

// maxFindings bounds a report, and with it the search for lines and nearest names.
const maxFindings = 100

// A report gathers the findings of each edition in turn, and keeps nothing of their content alive.
type report struct {
	shown  []error
	seen   map[string]bool
	idleOn map[string]int // how many editions
	added  int
}

func (r *report) add(found findings, isLast bool) {
	if r.added == 0 {
		r.seen, r.idleOn = map[string]bool{}, map[string]int{}
	}
	for _, problem := range found.wrong {
		r.show(problem)
	}
	for _, problem := range found.idle {
		if r.idleOn[problem.Error()] != r.added {
			continue
		}
		r.idleOn[problem.Error()]++
		if isLast {
			r.show(problem)
		}
	}
	r.added++
}

func (r *report) show(problem error) {
	switch {
	case r.seen[problem.Error()] || len(r.shown) > maxFindings:
	case len(r.shown) == maxFindings:
		r.shown = append(r.shown, errors.New("there are more: mend these first"))
	default:
		r.seen[problem.Error()], r.shown = true, append(r.shown, inFull(problem))
	}
}
