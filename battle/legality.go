package battle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"linklings/battle/names"
)

// TeamError says why a team, a creature or a Rule is refused.
type TeamError struct {
	// Slot is the party slot at fault, or -1 if no single member is.
	Slot int
	// Field is "team", "rule", "species", "level", "dvs", "statExp", "friendship", "moves", "item" or "nickname".
	Field string

	key     string
	species string
	value   string
}

// Message returns the catalogue key and arguments that explain the refusal.
func (e *TeamError) Message() (key string, args []string) {
	return e.key, []string{"species", e.species, "value", e.value}
}

func (e *TeamError) Error() string {
	words := strings.ReplaceAll(e.key[strings.LastIndex(e.key, ".")+1:], "_", " ")
	return strings.TrimSpace(fmt.Sprintf("illegal team: %s %s", strings.TrimSpace(e.species+" "+words), e.value))
}

func teamFault(field, key, value string) *TeamError {
	return &TeamError{Slot: -1, Field: field, key: key, value: printable(value)}
}

func (c *Creature) fault(field, key, value string) *TeamError {
	return &TeamError{Slot: -1, Field: field, key: key, species: printable(c.Species), value: printable(value)}
}

// printable makes a peer's id fit to be shown or logged.
func printable(id string) string {
	return fmt.Sprintf("%.*s", maxIDLength, strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return '?'
	}, id))
}

// Check refuses a rule that is out of range, or that no team could meet.
func (rule Rule) Check() error {
	inRange := within(rule.PartySize, 0, MaxParty) && within(rule.MinLevel, 0, MaxLevel) &&
		within(rule.MaxLevel, 0, MaxLevel) && within(rule.ForceLevel, 0, MaxLevel)
	bannable := areBannable(rule.BannedSpecies.IDs()) && areBannable(rule.BannedMoves.IDs()) && areBannable(rule.BannedItems.IDs())
	if !inRange || !bannable || rule.ForceLevel == 0 && rule.MaxLevel != 0 && rule.MinLevel > rule.MaxLevel {
		return teamFault("rule", "battle.team.bad_rule", "")
	}
	return nil
}

func within(n, low, high int) bool { return n >= low && n <= high }

// CheckTeam is the one legality check, for the builder, the LAN and the relay.
// It ignores HP, PP and status, which a link battle restores. A refusal is a *TeamError.
func (r *Rules) CheckTeam(team []Creature, rule Rule) error {
	_, err := r.resolveTeam(team, rule)
	return err
}

// resolved is a creature's ids as indexes into the rules.
type resolved struct {
	species speciesID
	item    itemID
	moves   [MaxMoves]moveID
}

func (r *Rules) resolveTeam(team []Creature, rule Rule) (members [MaxParty]resolved, err error) {
	switch err := rule.Check(); {
	case err != nil:
		return members, err
	case rule.PartySize != 0 && len(team) != rule.PartySize:
		return members, teamFault("team", "battle.team.wrong_size", strconv.Itoa(rule.PartySize))
	case !within(len(team), 1, MaxParty):
		return members, teamFault("team", "battle.team.empty_or_over", strconv.Itoa(MaxParty))
	}
	for slot := range team {
		var fault *TeamError
		if members[slot], fault = r.resolve(&team[slot]); fault == nil {
			fault = r.checkMember(&team[slot], members[slot].species, team[:slot], rule)
		}
		if fault != nil {
			fault.Slot = slot
			return members, fault
		}
	}
	return members, nil
}

func (r *Rules) checkMember(c *Creature, species speciesID, earlier []Creature, rule Rule) *TeamError {
	for _, m := range c.Moves {
		if !r.canKnow(species, c.Level, m.ID) {
			return c.fault("moves", "battle.team.cannot_learn", m.ID)
		}
	}
	switch {
	case rule.ForceLevel == 0 && c.Level < rule.MinLevel:
		return c.fault("level", "battle.team.under_level", strconv.Itoa(rule.MinLevel))
	case rule.ForceLevel == 0 && rule.MaxLevel != 0 && c.Level > rule.MaxLevel:
		return c.fault("level", "battle.team.over_level", strconv.Itoa(rule.MaxLevel))
	case rule.NoBuilt && c.Built:
		return c.fault("team", "battle.team.built", "")
	}
	for i := range earlier {
		if c.ID != "" && c.ID == earlier[i].ID {
			return c.fault("team", "battle.team.picked_twice", "")
		}
		if rule.UniqueSpecies && c.Species == earlier[i].Species {
			return c.fault("species", "battle.team.repeated_species", "")
		}
	}
	return r.checkBans(c, rule)
}

// resolve looks up a creature's ids, and refuses one that an engine could not play.
func (r *Rules) resolve(c *Creature) (ids resolved, fault *TeamError) {
	var known bool
	ids.species, known = r.speciesIndex[c.Species]
	if !known {
		return ids, c.fault("species", "battle.team.unknown_species", "")
	}
	if fault := c.checkRanges(); fault != nil {
		return ids, fault
	}
	if r.engine2 && c.Item != "" {
		ids.item, known = r.itemIndex[c.Item]
		if !known {
			return ids, c.fault("item", "battle.team.unknown_item", c.Item)
		}
	}
	for i, m := range c.Moves {
		if ids.moves[i], known = r.moveIndex[m.ID]; !known {
			return ids, c.fault("moves", "battle.team.unknown_move", m.ID)
		}
		if slices.Contains(ids.moves[:i], ids.moves[i]) {
			return ids, c.fault("moves", "battle.team.repeated_move", m.ID)
		}
	}
	return ids, nil
}

func (c *Creature) checkRanges() *TeamError {
	dv, exp := &c.DVs, &c.StatExp
	switch {
	case !within(c.Level, 1, MaxLevel):
		return c.fault("level", "battle.team.bad_level", strconv.Itoa(c.Level))
	case min(dv.Atk, dv.Def, dv.Spe, dv.Spc) < 0 || max(dv.Atk, dv.Def, dv.Spe, dv.Spc) > MaxDV:
		return c.fault("dvs", "battle.team.bad_dvs", "")
	case min(exp.HP, exp.Atk, exp.Def, exp.Spe, exp.Spc) < 0 || max(exp.HP, exp.Atk, exp.Def, exp.Spe, exp.Spc) > MaxStatExp:
		return c.fault("statExp", "battle.team.bad_training", "")
	case !within(c.Friendship, 0, MaxFriendship):
		return c.fault("friendship", "battle.team.bad_friendship", "")
	case !plainName(c.Nickname) || !plainName(c.Trainer):
		return c.fault("nickname", "battle.team.bad_name", strconv.Itoa(MaxNickname))
	case !within(len(c.Moves), 1, MaxMoves):
		return c.fault("moves", "battle.team.move_count", strconv.Itoa(MaxMoves))
	}
	return nil
}

func plainName(name string) bool {
	return name == "" || utf8.ValidString(name) && names.Cut(name, MaxNickname) == name &&
		!strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsGraphic(c) && !names.IsJoiner(c) })
}

// Rebuild makes a received creature fit these rules: it refuses one that they
// cannot play, and brings HP, PP, experience and status within range. It does
// not ask how the moves were learnt. A refusal is a *TeamError.
func (r *Rules) Rebuild(c Creature) (Creature, error) {
	if _, fault := r.resolve(&c); fault != nil {
		return Creature{}, fault
	}
	c.HP = clamp(c.HP, 0, r.Stats(c).HP)
	c.Status = ailmentOf(c.Status).named()
	if c.HP == 0 {
		c.Status = Healthy
	}
	c.Moves = slices.Clone(c.Moves)
	for i, m := range c.Moves {
		c.Moves[i].PP = clamp(m.PP, 0, r.fullPP(m.ID))
	}
	r.fitExp(&c)
	return c, nil
}

// LegalMoves returns, in dataset order, every move that a species may know at a level.
func (r *Rules) LegalMoves(species string, level int) []string {
	index, ok := r.speciesIndex[species]
	if !ok {
		return nil
	}
	var legal []string
	for _, m := range r.data.Moves {
		if m.ID != r.data.FallbackMove && r.canKnow(index, level, m.ID) {
			legal = append(legal, m.ID)
		}
	}
	return legal
}

// canKnow reports whether a species, or an earlier form of it, learns a move by a level.
func (r *Rules) canKnow(index speciesID, level int, move string) bool {
	s := &r.species[index]
	return len(s.Learnset)+len(s.Teachable) == 0 || r.lineLearns(index, level, move)
}

func (r *Rules) lineLearns(index speciesID, level int, move string) bool {
	var seen [maxRecords / 8]uint8 // evolutions may run in a circle
	for forms := []speciesID{index}; len(forms) > 0; forms = forms[1:] {
		form := forms[0]
		if seen[form/8]&(1<<(form%8)) != 0 {
			continue
		}
		seen[form/8] |= 1 << (form % 8)
		s := &r.species[form]
		if slices.Contains(s.Teachable, move) ||
			slices.ContainsFunc(s.Learnset, func(m LevelMove) bool { return m.Move == move && m.Level <= level }) {
			return true
		}
		forms = append(forms, s.parents...)
	}
	return false
}
