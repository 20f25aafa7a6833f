package venue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// A stored document may be damaged and still be JSON. These checks pass only one
// that the venue's code can run on.

// largestCount is beyond any count that a venue keeps, and far from overflowing.
const largestCount = 1 << 53

// Require gives an error that names a part of a stored document, unless it is sound.
func Require(sound bool, what string) error {
	if sound {
		return nil
	}
	return fmt.Errorf("%s cannot be right", what)
}

// AreCounts reports whether stored numbers could be counts.
func AreCounts(numbers ...int) bool {
	return slices.Min(numbers) >= 0 && int64(slices.Max(numbers)) <= largestCount
}

// Readable says why a client would refuse a message that holds part.
func Readable[T any](part T) error {
	doc, err := json.Marshal(part)
	if err == nil {
		_, err = wire.Decode[T](doc)
	}
	return err
}

func (v *Venue) checkKind() error {
	isTournament := v.Room == nil && v.Tournament != nil && v.Intent == protocol.Tournament
	isRoom := v.Room != nil && v.Tournament == nil && (v.Intent == protocol.Battle || v.Intent == protocol.Trade)
	queueFits := v.Queue == "" || v.Intent == protocol.Battle && slices.Contains(protocol.Queues(), v.Queue)
	return Require((isTournament || isRoom) && queueFits, "its kind")
}

func (v *Venue) check() error {
	_, profileErr := CleanProfile(v.dialect, v.Profile)
	err := cmp.Or(
		Require(IsCode(v.Code), "its code"),
		Require(profileErr == nil, "its profile"),
		Require(v.Settings.Check() == nil, "its settings"),
		Require(AreCounts(v.MaxSpectators, v.Disputes), "a count"),
		Require(!slices.Contains(v.Members, nil) && !slices.Contains(v.Tables, nil), "a list"),
	)
	if err != nil {
		return err
	}
	members := map[string]*Member{}
	for _, m := range v.Members {
		if m.ID == "" || members[m.ID] != nil || !AreCounts(m.Seq, m.NoShows) || Readable(m.Person) != nil ||
			!m.Gone && v.host.Inside(m.ID) {
			return Require(false, "a member")
		}
		members[m.ID] = m
	}
	if members[v.Owner] == nil && (v.Owner != "" || v.Tournament == nil || !v.Tournament.IsRegular() && v.Tournament.Claim.ID == "") {
		return Require(false, "its owner")
	}
	placed := map[string]bool{}
	for _, t := range v.Tables {
		if err := cmp.Or(t.checkPlaces(members, placed, v.Room != nil), t.check(v)); err != nil {
			return err
		}
	}
	if v.Tournament != nil {
		return v.Tournament.check(v, members)
	}
	return Require(len(v.Tables) == 1 && len(placed) == len(members) && v.Tables[0].NoShow.IsZero() &&
		(v.Room.For == "") == v.Room.KeptUntil.IsZero(), "its table")
}

// checkShown needs the venue linked up. Its entry goes to everyone in the lobby.
func (v *Venue) checkShown() error {
	entry, _ := v.entry()
	return Require(Readable(entry) == nil, "its entry in the lobby")
}

// checkPlaces adds those who are at the table to placed.
func (t *Table) checkPlaces(members map[string]*Member, placed map[string]bool, inRoom bool) error {
	for i, id := range slices.Concat(t.Seats[:], t.Watchers) {
		seated := i < len(t.Seats)
		if id == "" && seated {
			continue
		}
		if members[id] == nil || placed[id] || seated && !members[id].Playing || inRoom && !seated && members[id].Playing {
			return Require(false, "a place at a table")
		}
		placed[id] = true
	}
	return nil
}

func (t *Table) check(v *Venue) error {
	full := t.Seats[0] != "" && t.Seats[1] != ""
	err := cmp.Or(
		Require(IsCode(t.Code) && AreCounts(t.Played, t.Seq, t.Round), "a table"),
		Require(full || t.Seats[1] == "" && !t.Ready[1] && t.Match == nil && v.Room != nil, "a table's seats"),
	)
	if err != nil || t.Match == nil {
		return err
	}
	match := t.Match
	return Require(match.Token != "" && match.Code != "" && AreCounts(match.Seed) && t.Ready == [2]bool{true, true}, "a match")
}

func (t *Tournament) check(v *Venue, members map[string]*Member) error {
	begun := t.Stage == protocol.Running || t.Stage == protocol.Finished
	err := cmp.Or(
		Require(IsCode(t.Entry) && (t.Watch == "" || IsCode(t.Watch)), "its codes"),
		Require(begun || t.Stage == protocol.Registering || t.Stage == protocol.CheckingIn, "its stage"),
		Require(begun == (t.Bracket != nil) && (begun || len(v.Tables) == 0) && (t.Stage == protocol.CheckingIn) != t.CheckInEnds.IsZero(), "its stage"),
		Require(isShotClock(t.ShotClock), "its shot clock"),
		Require(t.Champion == "" || members[t.Champion] != nil, "its champion"),
		Require(t.Ends.IsZero() || begun && t.IsMarathon(), "its end"),
		Require(t.Leeway >= 0 && t.Leeway <= furthestDeadline, "its leeway"),
		Require(len(t.Kicks) <= protocol.MaxKicked && !slices.ContainsFunc(t.Kicks, func(k Kick) bool { return Readable(k.Person) != nil }), "its kicks"),
		Require(len(t.CoOrganisers()) <= protocol.MaxCoOrganisers, "its co-organisers"),
		Require(!slices.ContainsFunc(v.Members, func(m *Member) bool { return m.NeedsTeam && begun || m.Held && (!m.Playing || !m.Gone) }), "a member"),
	)
	if err != nil || !begun {
		return cmp.Or(err, t.dialect.Check())
	}
	if err := t.checkBracket(members); err != nil {
		return err
	}
	for _, at := range v.Tables {
		match, _ := t.Bracket.Match(at.Pairing)
		if match.State != bracket.Live || !match.Has(at.Seats[0]) || !match.Has(at.Seats[1]) || at.Match == nil && at.NoShow.IsZero() {
			return Require(false, "a table's match")
		}
	}
	return t.dialect.Check()
}

func (t *Tournament) checkBracket(members map[string]*Member) error {
	b := t.Bracket
	format, bestOf := t.dialect.Format()
	unpaired := format == bracket.Swiss && b.Round == 0 // as when it was started while paused
	if b.Format != format || b.BestOf != bestOf || b.Round < 0 || b.Round > b.Rounds || b.Check() != nil {
		return Require(false, "its bracket")
	}
	if t.IsMarathon() && !b.Closed && t.Ends.IsZero() || !t.IsMarathon() && (len(b.Matches) == 0) != unpaired {
		return Require(false, "its bracket")
	}
	entered := map[string]bool{"": true}
	for _, e := range b.Entrants {
		if members[e.ID] == nil || !members[e.ID].Playing || entered[e.ID] || e.Dropped < 0 {
			return Require(false, "an entrant")
		}
		entered[e.ID] = true
	}
	states := []bracket.State{bracket.Pending, bracket.Live, bracket.Done, bracket.Bye, bracket.Skipped}
	for _, m := range b.Matches {
		if !entered[m.A] || !entered[m.B] || m.Winner != "" && !m.Has(m.Winner) || !slices.Contains(states, m.State) {
			return Require(false, "a match")
		}
	}
	return nil
}
