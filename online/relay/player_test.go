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
	clock   protocol.RoomClock
	results []protocol.RoomResult
	over    protocol.TourOver

	match    string
	side     int // or -1
	follower *link.Follower
	said     [][]byte // in this match
	ack      int
	secrets  map[int]link.Secret
}

func (r *rig) player(name string) *player {
	r.t.Helper()
	seed := 1
	for _, letter := range name {
		seed += int(letter)
	}
	return &player{peer: r.greet(refereedHello(name)), team: r.rules.RandomTeam(seed, 2, 50)}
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
		case protocol.TourCodes:
			p.codes = m
		case protocol.TourOver:
			p.over = m
		case protocol.RoomState:
			p.room = m
		case protocol.RoomClosed:
			p.room, p.match, p.follower = protocol.RoomState{}, "", nil
		case protocol.RoomClock:
			p.clock = m
		case protocol.RoomResult:
			p.results, p.follower = append(p.results, m), nil
		case protocol.MatchStart:
			p.begin(m)
		case protocol.MatchStartSpectate:
			p.begin(protocol.MatchStart(m))
		case protocol.RoomMsg:
			equal(p.t, "a message's match", m.Match, p.match)
			p.hear(m)
		case protocol.RoomReplay:
			p.catchUp(m)
		}
	}
}

func (p *player) begin(start protocol.MatchStart) {
	if start.Match == p.match {
		return
	}
	setup := link.Setup{Token: start.Match, Rules: p.r.rules, Profile: p.room.Profile, Seed: start.Seed}
	var err error
	for side, party := range []protocol.Party{start.HostParty, start.GuestParty} {
		setup.Teams[side], err = protocol.UnpackParty(party)
		must(p.t, err)
	}
	p.follower, err = link.NewFollower(setup)
	must(p.t, err)
	p.match, p.said, p.ack, p.secrets, p.side = start.Match, nil, 0, map[int]link.Secret{}, -1
	if side, seated := start.Role.Side(); seated {
		p.side = side
	}
}

func (p *player) hear(m protocol.RoomMsg) {
	p.t.Helper()
	if m.Seq <= p.ack {
		p.t.Fatalf("message %d came after %d", m.Seq, p.ack)
	}
	side, _ := m.Side.Side()
	if p.ack = m.Seq; p.follower.Outcome() == nil {
		_, err := p.follower.Feed(side, m.Msg)
		must(p.t, err)
	}
}

func (p *player) catchUp(replay protocol.RoomReplay) {
	for _, m := range replay.Msgs {
		p.hear(m)
	}
	if replay.YourSeq != nil {
		for seq := *replay.YourSeq + 1; seq <= len(p.said); seq++ {
			p.send(protocol.RoomMsg{Seq: seq, Match: p.match, Msg: p.said[seq-1]})
		}
	}
}

func (p *player) comeBack() protocol.Welcome {
	p.t.Helper()
	welcome := p.resume(protocol.Resume{Match: p.match, Ack: p.ack})
	p.r.settle()
	p.follow()
	return welcome
}

func (p *player) owes() link.Debt {
	if p.follower == nil || p.side < 0 {
		return link.Nothing
	}
	return p.follower.Owes(p.side)
}

// honestLine is what the player owes now.
func (p *player) honestLine() []byte {
	step := p.follower.Step()
	if _, chosen := p.secrets[step]; !chosen && p.owes() == link.OwesCommit {
		state := p.follower.Battle()
		p.secrets[step] = link.Secret{Choice: battle.NewAI(battle.Skilled, step).Choose(&state, p.side), Nonce: link.NewNonce()}
	}
	return p.follower.Speak(p.side, p.secrets[step])
}

func (p *player) say(line []byte) {
	p.said = append(p.said, line)
	_, _ = p.follower.Feed(p.side, line) // a cheat's own follower may object
	p.send(protocol.RoomMsg{Seq: len(p.said), Match: p.match, Msg: line})
}

// act pays one debt, or gets ready at a tournament's table.
func (p *player) act() bool {
	seat := slices.IndexFunc(p.room.Players, func(s protocol.Seat) bool { return s.ID == p.id })
	switch {
	case p.owes() != link.Nothing:
		p.say(p.honestLine())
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

func (p *player) atStep(step int, debt link.Debt) func() bool {
	return func() bool { return p.follower != nil && p.follower.Step() >= step && p.owes() == debt }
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
