package incoming

import (
	"cmp"
	"slices"

	"linklings/mods"
)

// maxChecks bounds the search for versions that fit together, which an index could
// otherwise make last for ever.
const maxChecks = 20000

// Plan is what it takes to install some files.
type Plan struct {
	// Fetch has each file after those that it depends on.
	Fetch []File
	// Uses has the wanted files and all that they need, installed already or not.
	Uses []File
}

// Resolve plans to install the wanted files with their dependencies. A mod that
// is installed stays if it fits. Otherwise the first version that fits is taken
// from those available, unless a later one suits the player's other mods too.
func Resolve(wanted, available []File, installed Installed) (Plan, error) {
	r := resolver{available: map[string][]File{}, installed: installed, chosen: map[string]File{}}
	for _, file := range available {
		if file.GameVersion.HoldsThisGame() {
			r.available[file.Key()] = append(r.available[file.Key()], file)
		}
	}
	var needs []need
	for _, file := range wanted {
		if !file.GameVersion.HoldsThisGame() {
			return Plan{}, refuse("incoming.other_release", "name", file.Name)
		}
		if err := installed.CheckReplace(file); err != nil {
			return Plan{}, err
		}
		r.chosen[file.Key()], needs = file, append(needs, needsOf(file)...)
	}
	if err := r.meet(needs); err != nil {
		return Plan{}, err
	}
	plan := Plan{Uses: withDependencies(wanted, r.chosen)}
	for _, file := range plan.Uses {
		if file.SHA256 != "" { // which a Copy lacks
			plan.Fetch = append(plan.Fetch, file)
		}
	}
	return plan, CheckAmount(plan.Fetch)
}

type need struct {
	mods.Requirement
	by string // the name of the mod that has it
}

func needsOf(file File) (needs []need) {
	for _, requirement := range file.Dependencies {
		needs = append(needs, need{requirement, file.Name})
	}
	return needs
}

func keyOf(requirement mods.Requirement) string { return File{Kind: Mod, ID: requirement.ID}.Key() }

type resolver struct {
	available map[string][]File
	installed Installed
	chosen    map[string]File
	checks    int
}

func (r *resolver) fits(file File, requirement mods.Requirement) bool {
	r.checks++
	return r.checks <= maxChecks && file.meets(requirement)
}

// meet chooses a version for each need in turn, and goes back on a choice that
// leaves a later one unmet. Its error is that of the best choice.
func (r *resolver) meet(needs []need) error {
	if len(needs) == 0 {
		return nil
	}
	n, rest, key := needs[0], needs[1:], keyOf(needs[0].Requirement)
	if file, decided := r.chosen[key]; decided {
		if !r.fits(file, n.Requirement) {
			return r.failure(refuse("incoming.needs_other", "name", n.by, "need", n.String(), "version", file.Version))
		}
		return r.meet(rest)
	}
	var first error
	for _, file := range r.candidates(n.Requirement) {
		r.chosen[key] = file
		r.checks += len(rest) / 64 // for the copy
		err := r.meet(slices.Concat(rest, needsOf(file)))
		if err == nil {
			return nil
		}
		delete(r.chosen, key)
		first = cmp.Or(first, err)
		if r.checks > maxChecks {
			break
		}
	}
	if own := r.installed[key]; own.Editable {
		first = cmp.Or(first, refuse("incoming.needs_editable", "name", n.by, "need", n.String(), "other", own.Name))
	}
	return r.failure(cmp.Or(first, refuse("incoming.needs_absent", "name", n.by, "need", n.String())))
}

func (r *resolver) failure(err error) error {
	if r.checks > maxChecks {
		return refuse("incoming.tangled")
	}
	return err
}

// candidates lists the versions that meet a requirement, best first.
func (r *resolver) candidates(requirement mods.Requirement) []File {
	var best, harmful []File
	own, has := r.installed[keyOf(requirement)]
	if has && !own.Damaged && r.fits(own.File, requirement) {
		best = append(best, own.File)
	}
	if own.Editable {
		return best
	}
	for _, file := range r.available[keyOf(requirement)] {
		switch {
		case !r.fits(file, requirement):
		case r.breaksAnother(file):
			harmful = append(harmful, file)
		default:
			best = append(best, file)
		}
	}
	return append(best, harmful...)
}

func (r *resolver) breaksAnother(file File) bool {
	for key, other := range r.installed {
		if _, decided := r.chosen[key]; decided {
			continue
		}
		for _, requirement := range other.Dependencies {
			if requirement.ID == file.ID && !r.fits(file, requirement) {
				return true
			}
		}
	}
	return false
}

// Needed gives some of a plan's files with all that they depend on.
func (p Plan) Needed(files []File) []File {
	byKey := map[string]File{}
	for _, file := range p.Uses {
		byKey[file.Key()] = file
	}
	return withDependencies(files, byKey)
}

// withDependencies puts each file after those among byKey that it depends on.
func withDependencies(files []File, byKey map[string]File) (ordered []File) {
	placed := map[string]bool{}
	var place func(File)
	place = func(file File) {
		if placed[file.Key()] {
			return
		}
		placed[file.Key()] = true
		for _, requirement := range file.Dependencies {
			if dependency, found := byKey[keyOf(requirement)]; found {
				place(dependency)
			}
		}
		ordered = append(ordered, file)
	}
	for _, file := range files {
		place(file)
	}
	return ordered
}
