//go:build !js

package loader

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"linklings/assets/animation"
	"linklings/battle"
	"linklings/game/world"
	"linklings/mods/document"
)

// remarks lists what has no effect in the records, whoever wrote them.
func (c *Content) remarks(scripted func(name string) bool) []battle.Remark {
	dataset := c.data.battle.dataset()
	dataset.Items = byID(c.data.battle.Items)
	var served []string
	for _, l := range c.layers {
		served = append(served, l.commands...)
	}
	remarks := slices.Concat(battle.Remarks(dataset), c.World().Remarks(world.Resources{Scripted: scripted}, served))
	for _, id := range slices.Sorted(maps.Keys(c.data.battle.Animations)) {
		written := c.data.battle.Animations[id]
		for _, remark := range animation.Remarks(&written) {
			remarks = append(remarks, battle.Remark{Kind: kindAnimations, ID: id, Field: document.Path(remark.Field).String(), Reason: remark.Reason})
		}
	}
	return remarks
}

// remarks reports those about what the mod itself wrote.
func (a *audit) remarks() {
	// A copy of a record, such as a map from the kit, is not to blame for what the original has.
	original := sync.OnceValue(func() map[string]bool {
		made := map[string]bool{}
		for _, remark := range a.before.remarks(a.scripted) {
			made[fmt.Sprint(remark)] = true
		}
		return made
	})
	for _, remark := range a.Content.remarks(a.scripted) {
		writes := func(field string) bool { return a.writeOf(remark.Kind, remark.ID, splitField(field)) != nil }
		w := a.writeOf(remark.Kind, remark.ID, splitField(remark.Field))
		switch {
		case w == nil, w.verb == override && original()[fmt.Sprint(remark)]:
		case remark.Instead != nil && !slices.ContainsFunc(remark.Instead, writes):
			a.addWrong(w.remarkf(splitField(remark.Field), "has no effect in %s, where %s", a.Edition, remark.Reason))
		default:
			a.addIdle(w.remarkf(splitField(remark.Field), "%s", remark.Reason))
		}
	}
	for _, command := range a.mod.commands {
		if !a.World().Calls(command) && !a.lua.Names("call "+command) {
			a.addIdle(&document.Fault{File: a.entry().Script, Reason: fmt.Sprintf(`no event script has "call %.60s"`, command)})
		}
	}
}

func splitField(field string) document.Path {
	if field == "" {
		return nil
	}
	return strings.Split(field, ".")
}

// writeOf finds where the mod set a field, or with no field where it wrote the whole record.
func (a *audit) writeOf(kind, id string, field document.Path) *write {
	record := a.fold.records[kind][id]
	if record == nil {
		return nil
	}
	for _, w := range slices.Backward(record.writes) {
		if w.owner == a.mod.owner && depth(w.fields, field) == len(field) && (field != nil || w.verb != patch) {
			return w
		}
	}
	return nil
}

// unchanged finds the patches and overrides that leave things as they were, and the records that the mod itself overrides.
func (a *audit) unchanged() {
	for _, w := range a.mod.writes {
		now := a.fold.records[w.kind][w.id]
		old := a.before.fold.records[w.kind][w.id]
		switch {
		case w.verb == register && now != nil && a.writeOf(w.kind, w.id, nil).verb == override:
			a.addIdle(w.remarkf(nil, "is never read, since %s takes its place", a.writeOf(w.kind, w.id, nil).file.Name))
		case old == nil || now == nil || now.writes[0].owner == a.mod.owner:
		case w.verb == override && reflect.DeepEqual(old.fields, w.fields):
			a.addIdle(w.remarkf(nil, "is the same as the record that it replaces"))
		case w.verb == patch && a.writeOf(w.kind, w.id, nil) == nil:
			a.unchangedFields(w, nil, old.fields, w.fields)
		}
	}
}

func (a *audit) unchangedFields(w *write, path document.Path, old, changes document.Table) {
	if len(changes) == 0 {
		a.addIdle(w.remarkf(path, "the patch is empty"))
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		here := path.Join(key)
		change, isTable := changes[key].(document.Table)
		inner, _ := old[key].(document.Table)
		switch {
		case !isTable && isSame(old[key], changes[key]):
			a.addIdle(w.remarkf(here, "the patch changes nothing, since it has that value already"))
		case !isTable:
		case !isMarker(change):
			a.unchangedFields(w, here, inner, change)
		case change["delete"] == true && old[key] == nil:
			a.addIdle(hinted{w.remarkf(here, "there is nothing to delete"), func() string { return document.SuggestClose(key, maps.Keys(old)) }})
		case change["delete"] != true:
			appended, _ := document.List(change["append"])
			prepended, _ := document.List(change["prepend"])
			if len(appended)+len(prepended) == 0 {
				a.addIdle(w.remarkf(here, "the patch adds nothing"))
			}
		}
	}
}

// isSame takes a field that is left out for zero.
func isSame(old, value any) bool {
	oldList, _ := document.List(old)
	if list, isList := document.List(value); isList {
		return old != nil && len(list) == len(oldList) && (len(list) == 0 || reflect.DeepEqual(oldList, list))
	}
	return reflect.DeepEqual(old, value) || old == nil && reflect.ValueOf(value).IsZero()
}

// unplayedAnimations finds the mod's that no move or event leads to.
func (a *audit) unplayedAnimations() {
	played := map[string]bool{}
	for id, written := range a.data.battle.Animations {
		played[written.Like] = true
		if a.fold.records[kindAnimations][id].writes[0].owner == "" && strings.HasPrefix(id, "event.") {
			played[id] = true
		}
	}
	for id, move := range a.data.battle.Moves {
		played[id] = true
		played[id+".charge"] = played[id+".charge"] || move.Effect == "charge"
		played[id+".lands"] = played[id+".lands"] || move.Effect == "delayed"
	}
	for id := range a.data.battle.Types {
		played["type."+id] = true
	}
	maps.DeleteFunc(played, func(_ string, is bool) bool { return !is })
	for _, w := range a.mod.writes {
		if w.kind != kindAnimations || w.verb != register || played[w.id] {
			continue
		}
		move, phase, _ := strings.Cut(w.id, ".")
		effect := map[string]string{"charge": "charge", "lands": "delayed"}[phase]
		switch {
		case played[move] && effect != "":
			a.addIdle(w.remarkf(nil, "is played only for a move whose effect is %q", effect))
		case move == "event" || move == "type":
			a.addIdle(hinted{w.remarkf(nil, "there is no such %s", move), func() string { return document.Suggest(w.id, maps.Keys(played)) }})
		default:
			a.addIdle(hinted{w.remarkf(nil, "there is no such move"), func() string { return document.Suggest(w.id, maps.Keys(played)) }})
		}
	}
}

// place gives a problem the mod's file that best explains it.
func (a *audit) place(problem error) error {
	bad, isMisfit := errors.AsType[*misfit](problem)
	if !isMisfit {
		return locate(problem, a.mod)
	}
	if at, brought := a.art.Pictures[plainName(bad.picture)]; brought {
		return &document.Fault{File: at.File, Line: at.Line, Reason: bad.Error()}
	}
	return locate(&recordFault{kind: bad.by.Kind, id: bad.by.ID, field: splitField(bad.by.Field), reason: bad.Error()}, a.mod)
}

// luaStrings checks the event scripts, keys and items that the Lua spells out.
func (a *audit) luaStrings() {
	for _, literal := range a.lua.Literals {
		report := func(format string, args ...any) {
			a.addWrong(&document.Fault{File: literal.File, Line: literal.Line, Reason: fmt.Sprintf(format, args...)})
		}
		if strings.HasSuffix(literal.Before, "game.count(") && !a.InBag(literal.Text) {
			fault := &document.Fault{File: literal.File, Line: literal.Line, Reason: fmt.Sprintf("there is no item %.40q", literal.Text)}
			a.addIdle(hinted{fault, func() string { return document.SuggestClose(literal.Text, maps.Keys(a.data.world.Items)) }})
		}
		verb, _, isCommand := strings.Cut(literal.Text, " ")
		if !isCommand || !strings.HasSuffix(literal.Before, "return") || !slices.Contains([]string{"say", "tell", "give", "gift", "wild", "fight", "warp", "shop"}, verb) {
			continue
		}
		if err := a.World().CheckScript(literal.Text); err != nil {
			report("%v", err)
		}
		for _, command := range scriptCommand.FindAllString(literal.Text, -1) {
			words := strings.Fields(command)
			for _, key := range words[1:] {
				if (words[0] == "say" || words[0] == "tell") && strings.Contains(key, ".") && !a.Catalogue(English).Has(key) {
					report("there is no text %.80q%s", key, document.SuggestClose(key, maps.Keys(a.mod.text[English])))
				}
			}
		}
	}
}
