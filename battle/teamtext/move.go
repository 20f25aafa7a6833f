package teamtext

import (
	"regexp"
	"strconv"

	"linklings/battle"
)

// A namedMove is a move, and the name of the type that is asked of it, if any.
type namedMove struct{ id, typeName string }

var (
	typeInBrackets = regexp.MustCompile(`^(.+?) ?[\[(]([^\[\]()]+)[\])]$`)
	lastWord       = regexp.MustCompile(`^(.+) (\S+)$`)
)

// move reads "Move", "Move [Type]" or "Move Type".
func (p *parser) move(text string) (move namedMove, known bool) {
	if id, ok := p.moves.find(text); ok {
		return namedMove{id: id}, true
	}
	parts := typeInBrackets.FindStringSubmatch(text)
	if parts == nil {
		parts = lastWord.FindStringSubmatch(text)
		if parts == nil || !p.types.has(parts[2]) {
			return namedMove{}, false
		}
	}
	id, ok := p.moves.find(parts[1])
	return namedMove{id, parts[2]}, ok
}

func (p *parser) addMove(move namedMove) error {
	r := p.remark
	c, m, err := p.current()
	if err != nil {
		return err
	}
	if len(c.Moves) == battle.MaxMoves && r != nil && !r.comment { // it was meant to start another creature
		return &Error{r.line, p.species.unknown("teamtext.no_species", r.body)}
	}
	if len(c.Moves) == battle.MaxMoves {
		return refuse("teamtext.too_many_moves", "species", c.Species, "limit", strconv.Itoa(battle.MaxMoves))
	}
	c.Moves, m.moves = append(c.Moves, battle.KnownMove{ID: move.id}), append(m.moves, p.line)
	if move.typeName != "" {
		m.types = append(m.types, asked[namedMove]{move, p.line})
	}
	return nil
}
