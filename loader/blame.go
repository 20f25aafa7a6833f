package loader

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods/document"
)

// A recordFault is a mistake in a merged record, not yet traced to a file.
type recordFault struct {
	kind, id string
	field    document.Path
	reason   string

	overLimit bool
}

func (f *recordFault) Error() string {
	return (&write{kind: f.kind, id: f.id}).name().Join(f.field...).String() + ": " + f.reason
}

// asRecordFault gives the first fault that battle or world found its common form.
func asRecordFault(err error) error {
	if bad, ok := errors.AsType[*battle.DatasetError](err); ok {
		reason := bad.Problem
		if bad.Word != "" {
			reason += document.Suggest(bad.Word, slices.Values(bad.Known))
		}
		return &recordFault{bad.Kind, bad.ID, strings.Split(bad.Field, "."), reason, bad.OverLimit}
	}
	if problem, ok := errors.AsType[*world.Problem](err); ok {
		detail := problem.Detail + document.SuggestClose(problem.Word, slices.Values(problem.Known))
		field, reason, named := strings.Cut(detail, ": ")
		key, _, _ := strings.Cut(field, " line ") // of a script
		if named && !strings.Contains(key, " ") {
			return &recordFault{problem.Kind, problem.ID, strings.Split(field, "."), reason, problem.OverLimit}
		}
		return &recordFault{problem.Kind, problem.ID, nil, detail, problem.OverLimit}
	}
	return err
}

// locate gives a fault the file and line of the write that best explains it: of
// those to its record, the last that comes nearest to the field; failing that,
// the removal of something that it names.
func locate(err error, suspects ...*layer) error {
	fault, ok := errors.AsType[*recordFault](err)
	if !ok {
		return err
	}
	var best, removal *write
	for _, l := range suspects {
		for _, w := range l.writes {
			switch {
			case w.verb == remove:
				if strings.Contains(fault.Error(), w.id) {
					removal = w
				}
			case w.kind != fault.kind || w.id != fault.id:
			case best == nil || depth(w.fields, fault.field) >= depth(best.fields, fault.field):
				best = w
			}
		}
	}
	switch {
	case best != nil:
		located := best.file.Faultf(best.at.Join(fault.field...), "%v", fault)
		located.OverLimit = fault.overLimit
		return located
	case removal != nil:
		return removal.faultf(nil, "is still needed by %v", fault)
	}
	return fault
}

// depth counts the steps of path that lead somewhere in value.
func depth(value any, path document.Path) int {
	for n, step := range path {
		list, _ := document.List(value)
		table, _ := value.(document.Table)
		if i, err := strconv.Atoi(step); err == nil && i >= 1 && i <= len(list) {
			value = list[i-1]
		} else if value = table[step]; value == nil {
			return n
		}
	}
	return len(path)
}

func writesRecords(layers []*layer) bool {
	return slices.ContainsFunc(layers, func(l *layer) bool {
		return slices.ContainsFunc(l.writes, func(w *write) bool {
			_, isRecord := kinds()[w.kind]
			return isRecord
		})
	})
}
