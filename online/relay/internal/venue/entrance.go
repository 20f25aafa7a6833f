package venue

import (
	"cmp"

	"linklings/online/protocol"
)

const defaultSpectators = 8

// NewRoom checks a request for a room. open is its first event, once it has a Code.
func NewRoom(shared *Shared, host Host, owner Visitor, request protocol.RoomCreate) (v *Venue, open func(), err error) {
	v = &Venue{Intent: protocol.Battle, Room: &Room{}}
	if request.Intent == protocol.Trade {
		v.Intent = protocol.Trade
		request.MaxSpectators = cmp.Or(request.MaxSpectators, new(0))
	}
	if v.Profile, err = CleanProfile(owner.Dialect, request.Profile); err != nil {
		return nil, nil, err
	}
	if request, err = owner.Dialect.RoomTerms(request); err != nil {
		return nil, nil, err
	}
	v.Settings, v.Note, v.Public = request.Settings, owner.Dialect.CleanNote(request.Note), orTrue(request.Public)
	if err := v.prepare(shared, host, owner, request.MaxSpectators); err != nil {
		return nil, nil, err
	}
	if err := v.offerCart(owner, request.Cart); err != nil {
		return nil, nil, err
	}
	return v, func() {
		v.Room.For = protocol.CleanASCII(request.For, 40)
		if v.Room.For != "" {
			v.Room.KeptUntil = v.now.Add(keptSeat)
		}
		v.active, v.Tables = v.now, []*Table{{Code: v.Code, Venue: v}}
		v.Room.admit(newMember(owner, orTrue(request.Playing)).claiming(v.Profile))
	}, nil
}

// NewTournament is NewRoom for a tournament.
func NewTournament(shared *Shared, host Host, owner Visitor, request protocol.TourCreate) (v *Venue, open func(), err error) {
	t := &Tournament{Stage: protocol.Registering, ShotClock: request.ShotClock}
	if !isShotClock(t.ShotClock) {
		t.ShotClock = defaultShotClock
	}
	v = &Venue{Intent: protocol.Tournament, Tournament: t}
	request.Profile.Rule = cmp.Or(request.Rule, request.Profile.Rule)
	if v.Profile, err = CleanProfile(owner.Dialect, request.Profile); err != nil {
		return nil, nil, err
	}
	if request, err = owner.Dialect.TournamentTerms(request); err != nil {
		return nil, nil, err
	}
	if err := CheckStart(request.Settings.Starts, host.WallNow()); err != nil {
		return nil, nil, err
	}
	v.Settings, v.Note, v.Public = request.Settings, owner.Dialect.CleanNote(request.Note), orTrue(request.Public)
	if err := v.prepare(shared, host, owner, request.MaxSpectators); err != nil {
		return nil, nil, err
	}
	if err := v.offerCart(owner, request.Cart); err != nil {
		return nil, nil, err
	}
	organiser := newMember(owner, orTrue(request.Playing)).claiming(v.Profile)
	if organiser.Playing {
		if organiser.Team, err = v.checkParty(request.Party); err != nil {
			return nil, nil, err
		}
	}
	return v, func() {
		v.active, t.Entry = v.now, v.Code
		v.add(organiser)
		t.dialect.Open(organiser)
	}, nil
}

const defaultShotClock = 6

func isShotClock(seconds int) bool { return seconds == 3 || seconds == 6 || seconds == 9 }

func orTrue(flag *bool) bool { return flag == nil || *flag }

// prepare fills in what rooms and tournaments share.
func (v *Venue) prepare(shared *Shared, host Host, owner Visitor, spectators *int) error {
	v.attach(shared, host, owner.Dialect)
	v.Owner, v.Created = owner.ID, host.WallNow()
	v.limitSpectators(*cmp.Or(spectators, new(defaultSpectators)))
	return v.dialect.Prepare(v)
}

func (v *Venue) limitSpectators(asked int) {
	v.MaxSpectators = min(max(asked, 0), v.shared.MaxSpectators, v.traits.MaxSpectators)
}

// ClaimCode gives the venue one more code to be found by.
func (v *Venue) ClaimCode() string { return v.host.ClaimCode() }

// CheckLeaving refuses a member who would go to another venue without leaving
// this one. Only a finished tournament lets them.
func (v *Venue) CheckLeaving(toRoom bool) error {
	switch {
	case v.Tournament == nil || v.Tournament.Stage != protocol.Finished:
		return refusal(protocol.AlreadyInRoom)
	case toRoom && v.traits.ConfusesRoomWithTournament:
		return protocol.Refusal{Reason: protocol.AlreadyInRoom, Detail: "leave your tournament first"}
	}
	return nil
}

// CheckJoin says why Join would refuse, and changes nothing.
func (v *Venue) CheckJoin(visitor Visitor, request protocol.TourJoin) error {
	_, err := v.vet(visitor, request)
	return err
}

// Join admits a player or a spectator. The request's code is clean.
func (v *Venue) Join(visitor Visitor, request protocol.TourJoin) error {
	m, err := v.vet(visitor, request)
	if err == nil {
		v.active = v.now
		v.kind.admit(m)
	}
	return err
}

func (v *Venue) vet(visitor Visitor, request protocol.TourJoin) (*Member, error) {
	if !v.foundBy(request.Code) {
		return nil, ErrGone
	}
	if err := v.checkManners(visitor); err != nil {
		return nil, err
	}
	return v.kind.vet(visitor, request)
}

// foundBy reports whether a code admits anyone. A tournament's own code is known
// to all its members, and so need not.
func (v *Venue) foundBy(code string) bool {
	return v.Tournament == nil || code == v.Tournament.Entry || code == v.Tournament.Watch
}

// Describe says what a clean code leads to.
func (v *Venue) Describe(code string) (info protocol.CodeInfo, err error) {
	if !v.foundBy(code) {
		return info, ErrGone
	}
	info.Entry, _ = v.entry()
	info.WatchOnly = info.Entry.Code != code
	info.Entry.Code, info.Entry.Open = code, info.Entry.Open && !info.WatchOnly
	return info, nil
}
