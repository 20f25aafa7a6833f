package teamtext

import (
	"regexp"
	"strings"

	"linklings/battle"
)

// A heading is the line that starts a creature.
type heading struct {
	nickname, species, item string
	gender                  battle.Gender
	shiny                   bool
}

var (
	genderMark = regexp.MustCompile(`(?i) ?(?:\((m|f|male|female|♂|♀)\)|(♂|♀))$`)
	// oddNickname looks as if it held a bullet, a sender's name or a gender.
	oddNickname = regexp.MustCompile(`^[` + bullets + `>#"|<]|: |\([MF]\)$`)
)

// heading reads "Nickname (Species) (F) @ Item". If the species is known, it
// gives its id.
func (p *parser) heading(text string) (head heading, known bool) {
	if head, known = p.creatureName(text); known {
		return head, true
	}
	at := strings.LastIndexByte(text, '@')
	if at < 0 {
		return head, false
	}
	head, known = p.creatureName(strings.TrimSpace(text[:at]))
	head.item = strings.TrimSpace(text[at+1:])
	return head, known
}

func (p *parser) creatureName(text string) (head heading, known bool) {
	text, head.shiny = strings.CutSuffix(text, "★")
	text = strings.TrimSpace(text)
	if mark := genderMark.FindStringSubmatch(text); mark != nil {
		head.gender, _ = genderNamed(mark[1] + mark[2])
		text = strings.TrimSuffix(text, mark[0])
	}
	head.species = text
	for i, r := range text { // the leftmost that fits, as a name can have brackets
		if r == '(' && strings.HasSuffix(text, ")") {
			head.nickname, head.species = strings.TrimSpace(text[:i]), text[i+1:len(text)-1]
			if id, ok := p.species.find(head.species); ok {
				head.species = id
				return head, true
			}
		}
	}
	id, ok := p.species.find(text)
	if ok {
		head.nickname, head.species = "", id
	}
	return head, ok
}

func genderNamed(name string) (gender battle.Gender, ok bool) {
	switch strings.ToLower(name) {
	case "m", "male", "♂":
		return battle.Male, true
	case "f", "female", "♀":
		return battle.Female, true
	}
	return battle.Genderless, false
}
