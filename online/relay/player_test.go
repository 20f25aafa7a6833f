package relay

import (
	"slices"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// player is a refereed client that follows its battle, but speaks only when a
// test says so. It fails the test on anything from the relay that does not fit.
type player struct {
	*peer
	team []battle.Creature

	tour    protocol.TourState
	codes   protocol.TourCodes
	room    protocol.RoomState
	clock   protocol.Clock
	results []protocol.RoomResult
	over    protocol.TourOver
	search  protocol.QueueState

	match string
	side  int // or -1
	// step is the open one, or -1 outside a battle.
	step    int
	view    battle.View
	events  []battle.Event
	options []battle.Choice
	answer  wire.Message // to the open step

	drawsFrom int
	offers    link.DrawOffers
}

func (r *rig) player(name string) *player {
	r.t.Helper()
	seed := 1
	for _, letter := range name {
		seed += int(letter)
	}
	return &player{peer: r.greet(refereedHello(name)), team: r.rules.RandomTeam(seed, 2, 50), step: -1}
}

func (r *rig) profile() battle.Profile { return r.rules.Profile("test") }

func (p *player) party() protocol.Party { return protocol.PackParty(p.team) }

// follow takes in all that has come.
func (p *player) follow() {
	p.t.Helper()
	for _, line := range p.take() {
		message, err := protocol.FromRelay().Decode(line)
		must(p.t, err)
		switch m := message.(type) {
		case wire.Unknown:
			p.t.Fatalf("the relay sent %s", line)
		case protocol.Refusal:
			p.t.Fatalf("%s was refused: %+v", p.welcome.You.Name, m)
		case protocol.TourState:
			p.tour = m
		case protocol.TourDelta:
			p.tour, err = p.tour.Apply(m)
			must(p.t, err)
		case protocol.QueueState:
			p.search = m
		case protocol.TourCodes:
			p.codes = m
		case protocol.TourOver:
			p.over = m
		case protocol.RoomState:
			if p.room = m; m.Match != p.match {
				p.step = -1
			}
		case protocol.RoomClosed:
			p.room, p.match, p.step = protocol.RoomState{}, "", -1
		case protocol.RoomClock:
			p.clock = m.Clock
		case protocol.DrawOffers:
			p.offers = m.Sides
		case protocol.RoomResult:
			p.results, p.step = append(p.results, m), -1
		case protocol.MatchStart:
			p.begin(m)
		case protocol.MatchStartSpectate:
			p.begin(protocol.MatchStart(m))
		case protocol.BattleStep:
			p.hear(m)
		}
	}
}

func (p *player) begin(start protocol.MatchStart) {
	if start.Match == p.match {
		return
	}
	p.match, p.step, p.side, p.events, p.answer, p.view = start.Match, 0, -1, nil, nil, battle.View{}
	p.drawsFrom, p.offers = start.DrawsFrom, link.DrawOffers{}
	if side, seated := start.Role.Side(); seated {
		p.side = side
	}
}

func (p *player) hear(m protocol.BattleStep) {
	p.t.Helper()
	equal(p.t, "a step's match", m.Match, p.match)
	equal(p.t, "the step that it leads from", m.From, p.step)
	if p.events = append(p.events, m.Events...); m.More {
		return
	}
	audience := battle.Spectators
	if p.side >= 0 {
		audience = battle.Audience(p.side)
	}
	var err error
	p.view, err = p.r.rules.Read(audience, p.view, m.Report)
	must(p.t, err)
	if m.Step > p.step {
		p.answer = nil
	} else if p.answer != nil && m.Chosen == nil && m.Order == nil {
		p.send(p.answer)
	}
	p.step, p.options, p.clock = m.Step, m.Options, m.Clock
}

func (p *player) comeBack() protocol.Welcome {
	p.t.Helper()
	welcome := p.resume(protocol.Resume{Match: p.match, Ack: max(p.step, 0)})
	p.r.settle()
	p.follow()
	return welcome
}

// owes reports whether the battle waits for the player.
func (p *player) owes() bool {
	return p.match != "" && p.side >= 0 && p.answer == nil && (p.step == 0 && p.view.Ruleset != "" || p.step > 0 && len(p.options) > 0)
}

func (p *player) choose(choice battle.Choice) {
	p.answer = protocol.BattleChoice{Match: p.match, Step: p.step, Choice: choice, Nonce: link.NewNonce()}
	p.send(p.answer)
}

func (p *player) order(slots ...int) {
	p.answer = protocol.BattleOrder{Match: p.match, Order: slots}
	p.send(p.answer)
}

// act answers a step, or gets ready at a tournament's table.
func (p *player) act() bool {
	seat := slices.IndexFunc(p.room.Players, func(s protocol.Seat) bool { return s.ID == p.id })
	switch {
	case p.owes() && p.step == 0:
		p.order(battle.NewAI(battle.Novice, 0).Order(p.r.rules, p.view)...)
	case p.owes():
		p.choose(battle.NewAI(battle.Skilled, p.step).ChooseFrom(p.r.rules, p.view, p.options))
	case p.room.Intent == protocol.Tournament && seat >= 0 && !p.room.Players[seat].Ready:
		p.room.Players[seat].Ready = true
		p.send(protocol.RoomReady{})
	default:
		return false
	}
	return true
}

// playUntil lets the players act, honestly, until done.
func playUntil(done func() bool, players ...*player) {
	r := players[0].r
	r.t.Helper()
	news := func() bool { return slices.ContainsFunc(players, (*player).hasUnread) }
	for followAll(players...); !done(); followAll(players...) {
		acted := false
		for _, p := range players {
			acted = p.act() || acted
		}
		if !acted && !r.await(news) {
			r.t.Fatalf("play never got there; the first player has %+v\n%s", players[0].room, r.log())
		}
	}
}

func followAll(players ...*player) {
	players[0].t.Helper()
	players[0].r.settle()
	for _, p := range players {
		p.follow()
	}
}

// atStep is true once the player must answer a step, or a later one.
func (p *player) atStep(step int) func() bool {
	return func() bool { return p.step >= step && p.owes() }
}

func (p *player) finished(games int) func() bool {
	return func() bool { return len(p.results) >= games }
}

// duel starts a battle between Ann, the host, and Bob.
func (r *rig) duel(settings protocol.Settings) (ann, bob *player) {
	r.t.Helper()
	ann, bob = r.player("Ann"), r.player("Bob")
	ann.send(protocol.RoomCreate{Profile: r.profile(), Settings: settings})
	followAll(ann)
	bob.send(protocol.RoomJoin{Code: ann.room.Code, Profile: r.profile()}, protocol.RoomReady{Party: bob.party()})
	ann.send(protocol.RoomReady{Party: ann.party()})
	followAll(ann, bob)
	return ann, bob
}

// tournament has the first of some players organise one that all have entered.
func (r *rig) tournament(settings protocol.Settings, names ...string) (players []*player) {
	r.t.Helper()
	for i, name := range names {
		p := r.player(name)
		if players = append(players, p); i == 0 {
			p.send(protocol.TourCreate{Profile: r.profile(), Party: p.party(), Settings: settings})
		} else {
			p.send(protocol.TourJoin{Code: players[0].codes.Entry, Profile: r.profile(), Party: p.party()})
		}
		followAll(players...)
	}
	return players
}

// start starts a tournament, seeded in the order given.
func start(players ...*player) {
	var seeds []string
	for _, p := range players {
		seeds = append(seeds, p.id)
	}
	players[0].send(protocol.TourStart{Seeds: seeds})
	followAll(players...)
}

func (p *player) crowned() bool { return p.over.ChampionID != "" }
