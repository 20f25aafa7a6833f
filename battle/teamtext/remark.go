package teamtext

import "linklings/battle"

// A remark is a comment, or a line with an unknown label. It may turn out to
// be a heading, as "# Name" and "Ann: Name" are when moves follow.
type remark struct {
	line    int
	text    string
	body    string // after the "#" or the label
	comment bool
}

// hear holds a remark until the next line shows what it was.
func (p *parser) hear(r remark) {
	_, waitingIsHeading := p.remarkHeading()
	_, isHeading := p.heading(r.body)
	if waitingIsHeading && !isHeading {
		p.leaveOut(r)
		return
	}
	p.dismissRemark()
	p.remark = &r
}

func (p *parser) remarkHeading() (head heading, known bool) {
	if p.remark == nil {
		return heading{}, false
	}
	return p.heading(p.remark.body)
}

func (p *parser) dismissRemark() {
	if p.remark != nil {
		p.leaveOut(*p.remark)
	}
	p.remark = nil
}

func (p *parser) leaveOut(r remark) {
	if !r.comment {
		p.notice(r.line, "teamtext.left_out", "text", r.text)
	}
}

// current returns the creature that a move or a field belongs to.
func (p *parser) current() (*battle.Creature, *member, error) {
	if r, n := p.remark, len(p.members); r != nil && (n == 0 || len(p.members[n-1].moves) > 0) {
		head, known := p.remarkHeading()
		switch {
		case known:
			line := p.line
			p.remark, p.line = nil, r.line
			if err := p.addCreature(head); err != nil {
				return nil, nil, &Error{r.line, err}
			}
			p.line = line
		case !r.comment && (n == 0 || p.species.nearest(head.species) != ""):
			return nil, nil, &Error{r.line, p.species.unknown("teamtext.no_species", head.species)}
		}
	}
	p.dismissRemark()
	n := len(p.members)
	if n == 0 {
		return nil, nil, refuse("teamtext.no_heading")
	}
	return &p.team.Creatures[n-1], &p.members[n-1], nil
}
