package teamtext

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"linklings/battle"
)

// maxSize is the longest text that Parse takes, in bytes.
const maxSize = 256 << 10

const (
	maxLine  = 500 // bytes
	maxTitle = 40  // characters
	bullets  = "-–—−•*~·"
)

// Parse reads the teams in a text; a title line starts each but the first.
// Names may be in any of the languages, of which there must be one. Every team
// that it returns is legal. An error on a line is an *Error.
func Parse(text string, rules *battle.Rules, languages ...Words) ([]Team, error) {
	if len(text) > maxSize {
		return nil, refuse("teamtext.too_long", "limit", strconv.Itoa(maxSize>>10))
	}
	p := newParser(rules, languages)
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	p.quoted = strings.Contains(text, "\n> - ")
	for line := range strings.Lines(text) {
		p.line++
		if err := p.read(line); err != nil {
			if _, placed := errors.AsType[*Error](err); !placed {
				err = &Error{p.line, err}
			}
			return nil, err
		}
	}
	if err := p.endTeam(); err != nil {
		return nil, err
	}
	if len(p.done) == 0 {
		return nil, refuse("teamtext.empty")
	}
	return p.done, nil
}

type parser struct {
	rules                 *battle.Rules
	species, moves, items index

	quoted bool // as in a reply to a message; else ">" is part of a nickname
	line   int
	done   []Team
	team   Team
	places []place // one for each of team.Creatures
}

// A place is where a creature stands in the text.
type place struct {
	heading int
	moves   []int
	fields  []string // those already given
}

func newParser(rules *battle.Rules, languages []Words) *parser {
	var species, moves, items []string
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
	return &parser{
		rules: rules, species: newIndex("species", species, languages),
		moves: newIndex("move", moves, languages), items: newIndex("item", items, languages),
	}
}

// tidy drops what chat programs and web pages add to a line: invisible
// characters and odd spaces.
func tidy(line string) string {
	line = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFC.String(line))
	return strings.Join(strings.Fields(line), " ")
}

func (p *parser) read(line string) error {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return refuse("teamtext.encoding")
	}
	if line = tidy(line); len(line) > maxLine {
		return refuse("teamtext.long_line")
	}
	if p.quoted {
		line = strings.TrimLeft(line, "> ")
	}
	head, known := p.heading(line)
	first, _ := utf8.DecodeRuneInString(line)
	label, value, isField := strings.Cut(line, ":")
	switch {
	case known && head.nickname != "": // a nickname can look like any other line
		return p.addCreature(head)
	case strings.HasPrefix(line, "=="):
		return p.title(line)
	case fold(line) == "", first == '#', strings.HasPrefix(line, "//"), strings.HasPrefix(line, "```"):
		return nil
	case strings.ContainsRune(bullets, first):
		return p.addMove(strings.TrimLeft(line, bullets+" "))
	case known:
		return p.addCreature(head)
	case isField:
		return p.field(label, strings.TrimSpace(value))
	case strings.HasSuffix(fold(line), "nature"):
		p.skip()
		return nil
	}
	if _, isMove := p.moves.find(line); isMove { // a web page's bullets are not copied
		return p.addMove(line)
	}
	return p.species.unknown("teamtext.no_species", head.species)
}

func (p *parser) skip() { p.team.Skipped = append(p.team.Skipped, p.line) }

// title reads "=== [tag] Name ===".
func (p *parser) title(line string) error {
	if err := p.endTeam(); err != nil {
		return err
	}
	name := strings.Trim(line, "= ")
	if _, rest, tagged := strings.Cut(name, "]"); tagged && name[0] == '[' {
		name = strings.TrimSpace(rest)
	}
	letters := []rune(name)
	p.team.Name = string(letters[:min(len(letters), maxTitle)])
	return nil
}

type heading struct{ nickname, species, item string }

// heading reads "Nickname (Species) (F) @ Item". If the species is known, it
// gives its id.
func (p *parser) heading(line string) (head heading, known bool) {
	if head, known = p.creatureName(line); known {
		return head, true
	}
	at := strings.LastIndexByte(line, '@')
	if at < 0 {
		return head, false
	}
	head, known = p.creatureName(strings.TrimSpace(line[:at]))
	head.item = strings.TrimSpace(line[at+1:])
	return head, known
}

func (p *parser) creatureName(text string) (head heading, known bool) {
	for _, gender := range [...]string{"(M)", "(F)", "(m)", "(f)"} { // it follows from the DVs
		text = strings.TrimSpace(strings.TrimSuffix(text, gender))
	}
	head.species = text
	for i, r := range text { // the leftmost that fits, as a name can have brackets
		if r == '(' && strings.HasSuffix(text, ")") {
			head = heading{nickname: strings.TrimSpace(text[:i]), species: text[i+1 : len(text)-1]}
			if id, ok := p.species.find(head.species); ok {
				return heading{nickname: head.nickname, species: id}, true
			}
		}
	}
	if id, ok := p.species.find(text); ok {
		return heading{species: id}, true
	}
	return head, false
}

func (p *parser) addCreature(head heading) error {
	if len(p.team.Creatures) == battle.MaxParty {
		return refuse("teamtext.too_many", "limit", strconv.Itoa(battle.MaxParty))
	}
	c := battle.Creature{
		Species: head.species, Nickname: head.nickname, Level: defaultLevel, Built: true,
		DVs: uniform(battle.MaxDV).dvs(1), StatExp: uniform(fullEVs).training(), Friendship: battle.MaxFriendship,
	}
	p.team.Creatures, p.places = append(p.team.Creatures, c), append(p.places, place{heading: p.line})
	return p.hold(head.item)
}

// last returns the creature that is being read.
func (p *parser) last() (*battle.Creature, *place) {
	return &p.team.Creatures[len(p.places)-1], &p.places[len(p.places)-1]
}

func (p *parser) hold(name string) error {
	if slices.Contains([]string{"", "none", "noitem", "nothing"}, fold(name)) {
		return nil
	}
	if p.rules.Engine() == 1 {
		p.skip()
		return nil
	}
	id, ok := p.items.find(name)
	if !ok {
		return p.items.unknown("teamtext.no_item", name)
	}
	c, _ := p.last()
	c.Item = id
	return nil
}

func (p *parser) addMove(name string) error {
	if len(p.places) == 0 {
		return refuse("teamtext.no_heading")
	}
	id, ok := p.moves.find(name)
	if plain, _, typed := strings.Cut(name, "["); !ok && typed { // "Move [Type]": the DVs decide
		id, ok = p.moves.find(plain)
	}
	c, at := p.last()
	switch {
	case !ok:
		return p.moves.unknown("teamtext.no_move", name)
	case len(c.Moves) == battle.MaxMoves:
		return refuse("teamtext.too_many_moves", "species", c.Species, "limit", strconv.Itoa(battle.MaxMoves))
	}
	c.Moves, at.moves = append(c.Moves, battle.KnownMove{ID: id}), append(at.moves, p.line)
	return nil
}

// endTeam checks the team that has been read, if any, and starts another.
func (p *parser) endTeam() error {
	if len(p.team.Creatures) > 0 {
		for i := range p.team.Creatures {
			c := &p.team.Creatures[i]
			c.Exp = p.rules.ExpAt(c.Species, c.Level)
			p.rules.Heal(c)
		}
		if err := p.rules.CheckTeam(p.team.Creatures, battle.Rule{}); err != nil {
			return &Error{p.lineOf(err), err}
		}
		p.done = append(p.done, p.team)
	}
	p.team, p.places = Team{}, nil
	return nil
}

// lineOf finds the line that an illegal team's fault stands on.
func (p *parser) lineOf(err error) int {
	fault, ok := errors.AsType[*battle.TeamError](err)
	if !ok || fault.Slot < 0 {
		return p.places[0].heading
	}
	at := p.places[fault.Slot]
	_, args := fault.Message()
	for i, move := range slices.Backward(p.team.Creatures[fault.Slot].Moves) {
		if n := slices.Index(args, "value"); fault.Field == "moves" && args[n+1] == move.ID {
			return at.moves[i]
		}
	}
	return at.heading
}
