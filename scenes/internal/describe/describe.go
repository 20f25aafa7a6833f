// Package describe words what moves, items and conditions do, for any scene to
// draw. Each text is put together once, so a scene may ask on every tick.
package describe

import (
	"cmp"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// AnyRuleset is for where no ruleset has been chosen yet. The text is then the
// default's, followed by whatever another changes.
const AnyRuleset = ""

// Move gives a move's flavour text, if it has one, and all that it does.
func Move(f *game.Frame, rules *battle.Rules, ruleset, id string) string {
	return f.Worded(f.Join("move ", id, " ", ruleset, " ", rules.Fingerprint()), func() string {
		return join(f, flavour(f, "move."+id), Text(f, rules.DescribeMove(id, ruleset)))
	})
}

// MoveInBrief is [Move] for a small space: it leaves out the flavour and the finer points.
func MoveInBrief(f *game.Frame, rules *battle.Rules, ruleset, id string) string {
	return f.Worded(f.Join("brief ", id, " ", ruleset, " ", rules.Fingerprint()), func() (text string) {
		for _, line := range rules.DescribeMove(id, ruleset) {
			if !line.Aside {
				text = join(f, text, line.Text(f.T))
			}
		}
		return text
	})
}

// Item gives a held item's flavour text, if it has one, and what it does for its holder.
func Item(f *game.Frame, rules *battle.Rules, id string) string {
	return f.Worded(f.Join("item ", id, " ", rules.Fingerprint()), func() string {
		does := Text(f, rules.DescribeItem(id))
		if does == "" {
			does = f.T("does.held.nothing")
		}
		return join(f, flavour(f, "item."+id), does)
	})
}

// Stock is [Item] for the bag or a shop, where it also says what using the item does.
func Stock(f *game.Frame, stock world.Stock) string {
	return f.Worded(f.Join("stock ", stock.ID), func() string {
		return cmp.Or(join(f, flavour(f, "item."+stock.ID), Text(f, stock.Describe())), f.T("does.bag.nothing"))
	})
}

// Condition says what a condition does, given the key of its label: a
// [battle.Condition]'s Key, "battle.tag." and a status, or "battle.sky." and a weather.
func Condition(f *game.Frame, rules *battle.Rules, ruleset, key string) string {
	return f.Worded(f.Join("condition ", key, " ", ruleset, " ", rules.Fingerprint()), func() string {
		return Text(f, rules.DescribeCondition(key, ruleset))
	})
}

// Text words a description as one paragraph. It is too slow for every tick.
func Text(f *game.Frame, description battle.Description) (text string) {
	for _, line := range description {
		text = join(f, text, line.Text(f.T))
	}
	return text
}

// join puts two runs of sentences together, as the language does.
func join(f *game.Frame, first, rest string) string {
	if first == "" || rest == "" {
		return first + rest
	}
	return f.T("does.list.sentences", "first", first, "rest", rest)
}

// flavour is the entry under "about." for a name's key, or "" if there is none.
func flavour(f *game.Frame, key string) string {
	if text := f.T("does.flavour", "key", key); text != key {
		return text
	}
	return ""
}
