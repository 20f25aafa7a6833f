package world

import (
	"strconv"
	"strings"

	"linklings/battle"
)

// raising is what an item adds for good to a creature's gifts, training and
// friendship, so that a raised one can match any from the team builder.
type raising struct {
	gifts                battle.DVs
	training, friendship int
}

// read takes in one effect of an item's use: inborn, train or befriend.
func (r *raising) read(c *compiler, verb, arg string) {
	switch verb {
	case "train":
		r.training = c.number(arg, -battle.MaxStatExp, battle.MaxStatExp)
	case "befriend":
		r.friendship = c.number(arg, -battle.MaxFriendship, battle.MaxFriendship)
	default:
		stat, amount, _ := strings.Cut(arg, " ")
		known := false
		for i, gift := range eachGift(&r.gifts) {
			if stat == "all" || stat == giftStats()[i] {
				*gift, known = c.number(amount, -battle.MaxDV, battle.MaxDV), true
			}
		}
		if !known {
			c.fault("use: inborn takes atk, def, spe, spc or all, and a number")
		}
	}
}

func giftStats() [4]string { return [...]string{"atk", "def", "spe", "spc"} }

func eachGift(d *battle.DVs) [4]*int { return [...]*int{&d.Atk, &d.Def, &d.Spe, &d.Spc} }

func (r raising) acts() bool { return r != raising{} }

// apply reports whether it changed the creature, which keeps its wounds.
func (r raising) apply(rules *battle.Rules, c *battle.Creature) bool {
	before := *c
	add := func(value *int, amount, most int) { *value = max(0, min(*value+amount, most)) }
	for i, gift := range eachGift(&c.DVs) {
		add(gift, *eachGift(&r.gifts)[i], battle.MaxDV)
	}
	for _, exp := range [...]*int{&c.StatExp.HP, &c.StatExp.Atk, &c.StatExp.Def, &c.StatExp.Spe, &c.StatExp.Spc} {
		add(exp, r.training, battle.MaxStatExp)
	}
	add(&c.Friendship, r.friendship, battle.MaxFriendship)
	if c.HP > 0 {
		c.HP = max(1, c.HP+rules.Stats(*c).HP-rules.Stats(before).HP)
	}
	return c.DVs != before.DVs || c.StatExp != before.StatExp || c.Friendship != before.Friendship
}

func (r raising) describe(rules *battle.Rules) (lines battle.Description) {
	say := func(key string, amount int, args ...string) {
		switch {
		case amount > 0:
			lines = append(lines, battle.Say(key+".up", args...).Number("n", amount))
		case amount < 0:
			lines = append(lines, battle.Say(key+".down", args...).Number("n", -amount))
		}
	}
	if n := r.gifts.Atk; r.gifts == (battle.DVs{Atk: n, Def: n, Spe: n, Spc: n}) {
		say("raising.gifts", n)
	} else {
		for i, gift := range eachGift(&r.gifts) {
			say("raising.gift", *gift, "stat", giftStats()[i])
		}
	}
	if len(lines) > 0 && rules.Engine() > 1 {
		lines = append(lines, battle.Say("raising.looks"))
	}
	say("raising.training", r.training, "most", strconv.Itoa(battle.MaxStatExp))
	say("raising.friendship", r.friendship)
	return lines
}

// raise uses such an item on a party member, and shows what became of its stats.
func (g *Adventure) raise(slot int, r raising) {
	c := &g.state.Party[slot]
	from := g.rules.Stats(*c)
	r.apply(g.rules, c)
	said := Prompt{Kind: Say, Key: "raising.done", Creature: c}
	if to := g.rules.Stats(*c); to != from {
		said.Growth = &battle.Growth{From: from, To: to}
	}
	g.sound("level")
	g.put(said, nil)
}
