package battle

// The engine tells what happens through the methods here. Each does nothing in
// a silent battle; the busiest leave their work to an emit method, so that they inline.

func (b *Battle) takeEvents() []Event {
	events := b.events
	if events != nil {
		b.events = nil
	}
	return events
}

// emit records an event about a side's active creature.
func (b *Battle) emit(s *side, e Event) { b.emitAt(s, int(s.active), e) }

func (b *Battle) emitAt(s *side, slot int, e Event) {
	e.Side, e.Slot = int(s.index), slot
	b.events = append(b.events, e)
}

func (b *Battle) tell(s *side, kind EventKind, line string) {
	if b.loud {
		b.emitLine(s, kind, line)
	}
}

func (b *Battle) emitLine(s *side, kind EventKind, line string) {
	b.emit(s, Event{Kind: kind, Line: line})
}

func (b *Battle) note(s *side, line string) { b.tell(s, EventNote, line) }

// foil says why a move has come to nothing.
func (b *Battle) foil(u *side, line string) {
	b.attempt.foiled = true
	b.tell(u, EventMiss, line)
}

func (b *Battle) fail(u *side) { b.foil(u, "battle.fail") }

// stop says why a creature cannot move. It returns true, for the check that calls it to pass on.
func (b *Battle) stop(u *side, line string) bool {
	if b.loud {
		b.emit(u, Event{Kind: EventStop, Line: line, Status: u.status.named()})
	}
	return true
}

func (b *Battle) noteAmount(s *side, line string, amount int) {
	if b.loud {
		b.emit(s, Event{Kind: EventNote, Line: line, Amount: amount})
	}
}

func (b *Battle) noteMove(s *side, line string, id moveID) {
	if b.loud {
		b.emit(s, Event{Kind: EventNote, Line: line, Move: b.rules.moves[id].id})
	}
}

func (b *Battle) portrait(s *side, slot int) Portrait {
	r, f, looks := b.rules, s.member(slot), b.looks[s.index][slot]
	return Portrait{
		Species: r.species[f.species].ID, Nickname: looks.nickname, Progress: looks.progress,
		Level: int(f.level), HP: int(f.hp), MaxHP: int(f.stats[maxHP]), Status: f.status.named(),
		Gender: f.gender.named(), Shiny: r.shiny(int(f.dvs[1]), int(f.dvs[2]), int(f.dvs[3])),
	}
}

func (b *Battle) tellTeam(s *side) {
	if !b.loud {
		return
	}
	party := make([]Portrait, s.size)
	for slot := range party {
		party[slot] = b.portrait(s, slot)
	}
	b.emit(s, Event{Kind: EventTeam, Party: party})
}

func (b *Battle) tellTurn() {
	if b.loud {
		b.events = append(b.events, Event{Kind: EventTurn, Amount: int(b.turn)})
	}
}

func (b *Battle) tellEnd() {
	if b.loud {
		b.events = append(b.events, Event{Kind: EventEnd, Result: b.Result()})
	}
}

func (b *Battle) tellEntry(s *side) {
	if b.loud {
		b.emitEntry(s)
	}
}

func (b *Battle) emitEntry(s *side) {
	b.showEntry(s)
	b.emit(s, Event{
		Kind: EventEnter, Line: "battle.enter", Who: new(b.portrait(s, int(s.active))),
		Decoy: s.decoy > 0, Stages: b.rules.namedStages(s.stages),
	})
}

// tellMove announces a move. A turn spent charging or biding has nothing to animate.
func (b *Battle) tellMove(u *side, m *move) {
	if b.loud {
		b.emitMove(u, m)
	}
}

func (b *Battle) emitMove(u *side, m *move) {
	if b.calls == 0 && u.slot < noSlot {
		b.showMove(u, m.index)
	}
	e := Event{Kind: EventMove, Line: "battle.move", Move: m.id, Type: b.rules.typeName(m.typ)}
	switch {
	case m.flags&bides != 0 && u.lock == biding && u.lockCount > 1:
		return
	case m.flags&bides != 0 && u.lock != biding, b.mustCharge(u, m):
		e.Kind = EventNote
	}
	b.emit(u, e)
}

func (b *Battle) tellCharge(u *side) {
	switch {
	case !b.loud:
	case u.has(inAir):
		b.emit(u, Event{Kind: EventHide, Line: "battle.charge.air", Place: "air"})
	case u.has(underground):
		b.emit(u, Event{Kind: EventHide, Line: "battle.charge.ground", Place: "ground"})
	default:
		b.note(u, "battle.charge.plain")
	}
}

func (b *Battle) tellHit(t *side, blow impact, h hit) {
	if b.loud {
		b.emitHit(t, blow, h)
	}
}

func (b *Battle) emitHit(t *side, blow impact, h hit) {
	e := Event{Kind: EventHit, Amount: h.dealt, HP: int(t.hp), Effectiveness: b.effectiveness(t, blow.typ), Critical: blow.critical}
	if h.decoy {
		e.Amount, e.Decoy = 0, true
	}
	repeated := b.alreadyHit()
	b.emit(t, e)
	if blow.critical {
		b.note(t, "battle.hit.critical")
	}
	switch {
	case repeated:
	case e.Effectiveness > neutral:
		b.note(t, "battle.hit.strong")
	case e.Effectiveness < neutral:
		b.note(t, "battle.hit.weak")
	}
	if h.broke {
		b.tellDecoy(t, "battle.decoy.broken")
	} else if h.decoy && !repeated {
		b.note(t, "battle.decoy.holds")
	}
}

// alreadyHit reports whether the move being told has landed a hit before.
func (b *Battle) alreadyHit() bool {
	for i := len(b.events) - 1; i >= 0 && b.events[i].Kind != EventMove; i-- {
		if b.events[i].Kind == EventHit {
			return true
		}
	}
	return false
}

func (b *Battle) tellHits(t *side, hits int) {
	if hits > 1 {
		b.noteAmount(t, "battle.hit.count", hits)
	}
}

func (b *Battle) tellHP(s *side, kind EventKind, line string, amount int) {
	if b.loud {
		b.emit(s, Event{Kind: kind, Line: line, Amount: amount, HP: int(s.hp)})
	}
}

func (b *Battle) tellStatus(s *side, slot int, line string) {
	if b.loud {
		b.emitAt(s, slot, Event{Kind: EventStatus, Line: line, Status: s.member(slot).status.named()})
	}
}

func (b *Battle) tellAfflicted(s *side, a ailment) {
	if b.loud {
		b.tellStatus(s, int(s.active), [...]string{
			sleep: "battle.status.slp", poison: "battle.status.psn", burn: "battle.status.brn",
			freeze: "battle.status.frz", paralysis: "battle.status.par", badPoison: "battle.status.tox",
		}[a])
	}
}

func (b *Battle) tellCured(s *side, slot int, was ailment) {
	if b.loud {
		b.tellStatus(s, slot, [...]string{
			sleep: "battle.cured.slp", poison: "battle.cured.psn", burn: "battle.cured.brn",
			freeze: "battle.cured.frz", paralysis: "battle.cured.par",
		}[was])
	}
}

func (b *Battle) tellStage(s *side, which stat, by int) {
	if !b.loud {
		return
	}
	lines := [...]string{"battle.stage.plunges", "battle.stage.drops", "", "battle.stage.rises", "battle.stage.soars"}
	b.emit(s, Event{
		Kind: EventStage, Line: lines[clamp(by, -2, 2)+2],
		Stat: b.rules.statName(which), Amount: by, Stages: b.rules.namedStages(s.stages),
	})
}

// tellStages reports that a creature's stages were set all at once.
func (b *Battle) tellStages(s *side, line string) {
	if b.loud {
		b.emit(s, Event{Kind: EventStage, Line: line, Stages: b.rules.namedStages(s.stages)})
	}
}

func (b *Battle) tellDecoy(s *side, line string) {
	if b.loud {
		b.emit(s, Event{Kind: EventDecoy, Line: line, Decoy: s.decoy > 0})
	}
}

func (b *Battle) tellTransform(u, t *side) {
	if !b.loud {
		return
	}
	b.shown[u.index].inPlay = b.shown[t.index].inPlay
	who := b.portrait(u, int(u.active))
	who.Species = b.rules.species[t.guise].ID
	b.emit(u, Event{Kind: EventTransform, Line: "battle.copy.shape", Who: &who, Stages: b.rules.namedStages(u.stages)})
}

func (b *Battle) tellType(u *side) {
	if b.loud {
		b.emit(u, Event{Kind: EventNote, Line: "battle.new_type", Type: b.rules.typeName(u.types[0])})
	}
}

func (b *Battle) tellWeather() {
	if b.loud {
		lines := [...]string{"battle.weather.clear", "battle.weather.rain", "battle.weather.sun", "battle.weather.sand"}
		b.events = append(b.events, Event{Kind: EventWeather, Line: lines[b.weather], Weather: b.weather.name()})
	}
}

func (b *Battle) tellItem(s *side, line string) {
	if b.loud {
		b.showItem(s)
		b.emit(s, Event{Kind: EventItem, Line: line, Item: b.rules.items[s.item].id})
	}
}
