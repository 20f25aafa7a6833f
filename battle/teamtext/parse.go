package teamtext

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// maxSize is the longest text that Parse takes, in bytes.
const maxSize = 256 << 10

const (
	maxTitle = 40 // characters
	bullets  = "-+•*~·◦‣⁃▪●○■►→"
)

// Parse reads the teams in a text; a title line starts each but the first.
// Names may be in any of the languages, of which there must be one. Every team
// that it returns is legal. An error on a line is an *Error.
func Parse(text string, rules *battle.Rules, languages ...Words) ([]Team, error) {
	if len(text) > maxSize {
		return nil, refuse("teamtext.too_long", "limit", strconv.Itoa(maxSize>>10))
	}
	lines, err := split(text)
	if err != nil {
		return nil, err
	}
	p := newParser(rules, languages)
	p.unwrap(lines)
	for _, l := range lines {
		p.line = l.number
		if err := p.read(l.text); err != nil {
			return nil, p.place(err, l.text)
		}
	}
	if err := p.endTeam(); err != nil {
		return nil, err
	}
	if len(p.done) == 0 {
		return nil, refuse("teamtext.empty")
	}
	last := &p.done[len(p.done)-1]
	last.Skipped, last.Notices = append(last.Skipped, p.team.Skipped...), append(last.Notices, p.team.Notices...)
	return p.done, nil
}

type parser struct {
	rules                                *battle.Rules
	species, moves, items, types, labels index

	line      int
	done      []Team
	team      Team
	titleLine int
	members   []member // one for each of team.Creatures
	remark    *remark
}

// A member is what the text says of a creature that the creature cannot hold.
type member struct {
	heading int   // its line
	moves   []int // their lines
	fields  []string
	request
}

func newParser(rules *battle.Rules, languages []Words) *parser {
	var species, moves, items, types []string
	data := rules.Dataset()
	for _, s := range data.Species {
		species = append(species, s.ID)
	}
	for _, m := range data.Moves {
		moves = append(moves, m.ID)
	}
	for _, i := range data.Items {
		items = append(items, i.ID)
	}
	for _, t := range data.Types {
		types = append(types, t.ID)
	}
	return &parser{
		rules: rules, labels: labels(), species: newIndex("species", species, languages), types: newIndex("type", types, languages),
		moves: newIndex("move", moves, languages), items: newIndex("item", items, languages),
	}
}

func (p *parser) read(text string) error {
	bare := strings.TrimLeft(text, bullets+" ")
	bulleted := bare != text
	head, known := p.heading(text)
	move, isMove := p.move(bare)
	label, value, labelled := strings.Cut(bare, ":")
	firstWord, afterWord, _ := strings.Cut(bare, " ")
	switch {
	case known && head.nickname != "": // a nickname can look like any other line
		return p.addCreature(head)
	case strings.HasPrefix(text, "=="):
		return p.title(text)
	case fold(text) == "":
		return nil
	case text[0] == '#', strings.HasPrefix(text, "//"):
		p.hear(remark{p.line, text, strings.TrimLeft(text, "#/ 0123456789"), true})
		return nil
	case aside.MatchString(text) && !p.labels.has(label):
		p.notice(p.line, "teamtext.left_out", "text", text)
		return nil
	case isMove && (bulleted || !known): // a web page's bullets are not copied
		return p.addMove(move)
	case known:
		return p.addCreature(head)
	case text[0] == '@' && p.items.has(text[1:]): // a long heading was wrapped
		return p.field("Item", strings.TrimSpace(text[1:]))
	case p.runsTogether(bare):
		return refuse("teamtext.run_together")
	case labelled:
		return p.field(strings.TrimSpace(label), strings.TrimSpace(value))
	case nature.MatchString(bare):
		p.skip()
		return nil
	case bulleted:
		return p.moves.unknown("teamtext.no_move", bare)
	case p.labels.has(firstWord):
		return p.field(firstWord, strings.TrimLeft(afterWord, "= "))
	case p.species.nearest(head.species) == "" && p.moves.nearest(bare) != "":
		return p.moves.unknown("teamtext.no_move", bare)
	}
	return p.species.unknown("teamtext.no_species", head.species)
}

var (
	laterLabel = regexp.MustCompile(` \pL+:`)
	nature     = regexp.MustCompile(`(?i) nature(?: \([^)]*\))?$`)
)

// runsTogether tells whether a line holds what should be several, as when a forum has dropped the line ends.
func (p *parser) runsTogether(text string) bool {
	for _, match := range laterLabel.FindAllStringIndex(text, -1) {
		before, label := text[:match[0]], text[match[0]:match[1]]
		_, isHeading := p.heading(before)
		// Any other words before a label are part of it, as in "Held item:".
		if p.labels.has(label) && (isHeading || p.moves.has(before) || nature.MatchString(before) || strings.Contains(before, ":")) {
			return true
		}
	}
	return slices.ContainsFunc(strings.Split(text, " - ")[1:], func(part string) bool {
		words := strings.Fields(part)
		for n := range min(len(words), 4) {
			if p.moves.has(strings.Join(words[:n+1], " ")) {
				return true
			}
		}
		return false
	})
}

// place gives an error its line.
func (p *parser) place(err error, text string) error {
	if _, placed := errors.AsType[*Error](err); placed {
		return err
	}
	if p.runsTogether(strings.TrimLeft(text, bullets+" ")) {
		err = refuse("teamtext.run_together")
	}
	return &Error{p.line, err}
}

func (p *parser) skip() { p.team.Skipped = append(p.team.Skipped, p.line) }

func (p *parser) notice(line int, key string, args ...string) {
	p.team.Notices = append(p.team.Notices, Notice{line, key, args})
}

// title reads "=== [tag] Name ===".
func (p *parser) title(text string) error {
	if err := p.endTeam(); err != nil {
		return err
	}
	name := strings.Trim(text, "= ")
	if tag, rest, tagged := strings.Cut(name, "]"); tagged && name[0] == '[' {
		name = strings.TrimSpace(rest)
		if tag != "[" {
			p.notice(p.line, "teamtext.left_out", "text", tag+"]")
		}
	}
	if letters := []rune(name); len(letters) > maxTitle {
		name = strings.TrimSpace(string(letters[:maxTitle]))
		p.notice(p.line, "teamtext.title_cut", "limit", strconv.Itoa(maxTitle))
	}
	p.team.Name, p.titleLine = name, p.line
	return nil
}

func (p *parser) addCreature(head heading) error {
	p.dismissRemark()
	if len(p.team.Creatures) == battle.MaxParty {
		return refuse("teamtext.too_many", "limit", strconv.Itoa(battle.MaxParty))
	}
	if oddNickname.MatchString(head.nickname) {
		p.notice(p.line, "teamtext.odd_nickname", "name", head.nickname)
	}
	c := battle.Creature{
		Species: head.species, Nickname: head.nickname, Level: defaultLevel, Built: true,
		StatExp: uniform(fullEVs).training(), Friendship: battle.MaxFriendship,
	}
	m := member{heading: p.line}
	if head.gender != battle.Genderless {
		m.fields, m.gender = append(m.fields, "gender"), asked[battle.Gender]{head.gender, p.line}
	}
	if head.shiny {
		m.fields, m.shiny = append(m.fields, "shiny"), asked[bool]{true, p.line}
	}
	if head.item != "" {
		m.fields = append(m.fields, "item")
	}
	err := p.hold(&c, head.item)
	p.team.Creatures, p.members = append(p.team.Creatures, c), append(p.members, m)
	return err
}

func (p *parser) hold(c *battle.Creature, name string) error {
	if slices.Contains([]string{"", "none", "noitem", "nothing"}, fold(name)) {
		return nil
	}
	if p.rules.Engine() == 1 {
		p.notice(p.line, "teamtext.lacks_items", "name", name)
		return nil
	}
	id, ok := p.items.find(name)
	if !ok {
		return p.items.unknown("teamtext.no_item", name)
	}
	c.Item = id
	return nil
}

// endTeam checks the team that has been read, if any, and starts another.
func (p *parser) endTeam() error {
	p.dismissRemark()
	if len(p.team.Creatures) == 0 {
		if p.team.Name != "" {
			p.notice(p.titleLine, "teamtext.empty_team", "name", p.team.Name)
		}
		p.team.Name = ""
		return nil
	}
	for i := range p.team.Creatures {
		c := &p.team.Creatures[i]
		p.chooseDVs(c, &p.members[i])
		c.Exp = p.rules.ExpAt(c.Species, c.Level)
		p.rules.Heal(c)
	}
	if err := p.rules.CheckTeam(p.team.Creatures, battle.Rule{}); err != nil {
		return &Error{p.lineOf(err), err}
	}
	p.done, p.team, p.members = append(p.done, p.team), Team{}, nil
	return nil
}

// lineOf finds the line that an illegal team's fault stands on.
func (p *parser) lineOf(err error) int {
	fault, ok := errors.AsType[*battle.TeamError](err)
	if !ok || fault.Slot < 0 {
		return p.members[0].heading
	}
	m := p.members[fault.Slot]
	_, args := fault.Message()
	for i, move := range slices.Backward(p.team.Creatures[fault.Slot].Moves) {
		if n := slices.Index(args, "value"); fault.Field == "moves" && args[n+1] == move.ID {
			return m.moves[i]
		}
	}
	return m.heading
}
