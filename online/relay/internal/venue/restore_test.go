package venue_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

func pick[T any](luck *rand.Rand, from ...T) T { return from[luck.IntN(len(from))] }

func (r *rig) foundAtRandom(luck *rand.Rand) {
	playing := new(luck.IntN(4) > 0)
	if luck.IntN(4) == 0 {
		request := protocol.RoomCreate{Profile: r.profile, Playing: playing, For: pick(luck, "", "", "Bob", " ")}
		r.found(venue.NewRoom(r.shared, r, r.visitor("Ann"), request))
		return
	}
	settings := protocol.Settings{Format: pick(luck, append(bracket.Formats(), bracket.Marathon)...), BestOf: pick(luck, 1, 3), CheckIn: pick(luck, 0, 0, 30)}
	settings.Rounds, settings.Cut, settings.Duration = luck.IntN(3), pick(luck, 0, 2, 4), 600
	settings.Starts = pick(luck, 0, protocol.Time(r.now.Add(2*time.Minute).UnixMilli()))
	request := protocol.TourCreate{Profile: r.profile, Playing: playing, Party: r.party, Settings: settings.ForFormat()}
	if r.dialect.Name() == refereed.Name && settings.Starts != 0 && luck.IntN(3) == 0 {
		r.found(venue.NewRegular(r.shared, r, r.dialect, protocol.Regular{ID: "1"}, request))
		return
	}
	r.found(venue.NewTournament(r.shared, r, r.visitor("Ann"), request))
}

// actAtRandom has one thing happen. Many are refused, which is of no matter.
func (r *rig) actAtRandom(luck *rand.Rand) {
	v, id := r.v, pick(luck, "Ann", "Bob", "Cy", "Di", "Ed")
	code := v.Code
	if v.Tournament != nil {
		code = v.Tournament.Entry
	}
	if !r.inside[id] {
		request := protocol.TourJoin{Code: code, As: pick(luck, protocol.Player, protocol.Player, protocol.Spectator), Profile: r.profile, Party: r.party}
		_ = r.step(func() error { return v.Join(r.visitor(id), request) })
		return
	}
	switch luck.IntN(28) {
	case 24, 25, 26, 27:
		if r.dialect.Name() == refereed.Name && v.Tournament != nil {
			r.interveneAtRandom(luck, id)
		}
	case 0:
		r.do(func() { v.Evict(id, link.Left) })
	case 1:
		r.do(func() { v.Away(id, r.inboxes[id]) })
	case 2, 3:
		r.resume(id)
	case 4, 5:
		r.wait(pick(luck, time.Second, time.Minute, 3*time.Minute))
	case 6, 7:
		_ = ask(r, v.Owner, venue.Organiser, venue.Caller.Start, protocol.TourStart{})
	case 8:
		_ = ask(r, id, venue.InTournament, venue.Caller.CheckIn, protocol.TourCheckIn{})
	case 9:
		_ = ask(r, id, venue.AtTable, venue.Caller.LeaveRoom, protocol.RoomLeave{})
	case 10, 11, 12, 13:
		if r.dialect.Name() == refereed.Name {
			r.organiseAtRandom(luck, id)
		}
	default:
		if at := v.Member(id).Table; at != nil && at.Match != nil {
			_ = ask(r, id, venue.Seated, venue.Caller.Forfeit, protocol.Forfeit{Match: at.Match.Token})
		} else {
			_ = ask(r, id, venue.Seated, venue.Caller.Ready, protocol.RoomReady{Party: r.party})
		}
	}
}

func (r *rig) organiseAtRandom(luck *rand.Rand, id string) {
	switch owner := r.v.Owner; luck.IntN(8) {
	case 6, 7:
		_ = ask(r, id, venue.InTournament, venue.Caller.Rest, protocol.TourRest{Resting: luck.IntN(2) == 0})
	case 0:
		_ = ask(r, owner, venue.Organiser, venue.Caller.KickFromTour, protocol.TourKick{ID: id, Ban: luck.IntN(2) == 0})
	case 1, 2:
		_ = ask(r, owner, venue.Organiser, venue.Caller.Pause, protocol.TourPause{Paused: luck.IntN(2) == 0})
	default:
		_ = ask(r, owner, venue.Organiser, venue.Caller.Correct, protocol.TourCorrect{Match: 1 + luck.IntN(4), Winner: id})
	}
}

func (r *rig) interveneAtRandom(luck *rand.Rand, id string) {
	switch owner, kicks := r.v.Owner, r.v.Tournament.Kicks; {
	case len(kicks) > 0:
		_ = organise(r, owner, venue.Caller.Readmit, protocol.TourReadmit{ID: pick(luck, kicks...).ID})
	case luck.IntN(2) == 0:
		_ = organise(r, owner, venue.Caller.KickFromTour, protocol.TourKick{ID: id})
	case luck.IntN(2) == 0:
		_ = organise(r, owner, venue.Caller.Award, protocol.TourAward{Match: 1 + luck.IntN(4), Winner: id})
		_ = organise(r, owner, venue.Caller.Extend, protocol.TourExtend{Match: luck.IntN(3), Seconds: 90})
	default:
		_ = organise(r, owner, venue.Caller.Appoint, protocol.TourAppoint{ID: id})
		edit := protocol.TourEdit{Ruleset: r.profile.Ruleset, Rule: battle.Rule{PartySize: pick(luck, 0, 0, 1)}, MaxSpectators: 8}
		edit.Settings = protocol.Settings{Format: pick(luck, bracket.Formats()...), CheckIn: pick(luck, 0, 30)}
		_ = organise(r, owner, venue.Caller.Edit, edit)
	}
}

func TestNoStateThatAVenueCanReachIsTakenForDamage(t *testing.T) {
	for seed := range uint64(60) {
		r, luck := pick(rand.New(rand.NewPCG(seed, 0)), refereedRig, refereedRig, classicRig)(t), rand.New(rand.NewPCG(seed, 1))
		r.foundAtRandom(luck)
		for event := 0; event < 100 && r.closed == ""; event++ {
			afterRestart := newRig(t, r.dialect)
			afterRestart.now = r.now
			stored := r.stored()
			if err := afterRestart.restore(stored); err != nil || afterRestart.closed != "" {
				t.Errorf("seed %d, event %d: %v, in %s", seed, event, err, stored.Doc)
				break
			}
			r.actAtRandom(luck)
		}
		for _, in := range r.inboxes {
			for _, line := range in.lines {
				if _, err := protocol.FromRelay().Decode(line); err != nil && r.dialect.Name() == refereed.Name {
					t.Fatalf("seed %d: %v, in %s", seed, err, line)
				}
			}
		}
	}
}
