package hall

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// A stored document may be damaged and still be JSON. These checks pass only one
// that the hall's code can run on.

// largestCount is beyond any count that a hall keeps, and far from overflowing.
const largestCount = 1 << 53

func require(sound bool, what string) error {
	if sound {
		return nil
	}
	return fmt.Errorf("%s cannot be right", what)
}

func areCounts(numbers ...int) bool {
	return slices.Min(numbers) >= 0 && int64(slices.Max(numbers)) <= largestCount
}

func isCode(code string) bool {
	clean, ok := protocol.CleanCode(code)
	return ok && clean == code
}

// Readable says why a client would refuse a message that holds part.
func Readable[T any](part T) error {
	doc, err := json.Marshal(part)
	if err == nil {
		_, err = wire.Decode[T](doc)
	}
	return err
}

func (h *Hall) check() error {
	_, profileErr := CleanProfile(h.Dialect, h.Profile)
	err := cmp.Or(
		require(isCode(h.Code), "its code"),
		require(h.Dialect == Classic || h.Dialect == Refereed, "its dialect"),
		require(h.Room == nil && h.Tour != nil && h.Intent == protocol.Tournament ||
			h.Room != nil && h.Tour == nil && (h.Intent == protocol.Battle || h.Intent == protocol.Trade), "its kind"),
		require(profileErr == nil, "its profile"),
		require(h.Settings.Check() == nil && (h.Dialect == Classic || h.Settings.Clock > 0), "its settings"),
		require(areCounts(h.MaxSpectators, h.Disputes), "a count"),
		require(!slices.Contains(h.Members, nil) && !slices.Contains(h.Tables, nil), "a list"),
	)
	if err != nil {
		return err
	}
	members := map[string]*member{}
	for _, m := range h.Members {
		if m.ID == "" || members[m.ID] != nil || !areCounts(m.Seq, m.NoShows) || Readable(m.Person) != nil ||
			m.Bot && h.Dialect != Refereed || !m.Gone && h.world.Inside(m.ID) {
			return require(false, "a member")
		}
		members[m.ID] = m
	}
	if members[h.Owner] == nil {
		return require(false, "its owner")
	}
	placed := map[string]bool{}
	for _, t := range h.Tables {
		if err := cmp.Or(t.checkPlaces(members, placed, h.Room != nil), t.check(h)); err != nil {
			return err
		}
	}
	if h.Tour != nil {
		return h.Tour.check(h, members)
	}
	return require(len(h.Tables) == 1 && len(placed) == len(members) && h.Tables[0].NoShow.IsZero() &&
		(h.Room.For == "") == h.Room.KeptUntil.IsZero(), "its table")
}

// checkShown needs the hall linked up. Its entry goes to everyone in the lobby.
func (h *Hall) checkShown() error {
	entry, _ := h.entry()
	return require(Readable(entry) == nil, "its entry in the lobby")
}

// checkPlaces adds those who are at the table to placed.
func (t *table) checkPlaces(members map[string]*member, placed map[string]bool, inRoom bool) error {
	for i, id := range slices.Concat(t.Seats[:], t.Watchers) {
		seated := i < len(t.Seats)
		if id == "" && seated {
			continue
		}
		if members[id] == nil || placed[id] || seated && !members[id].Playing || inRoom && !seated && members[id].Playing {
			return require(false, "a place at a table")
		}
		placed[id] = true
	}
	return nil
}

func (t *table) check(h *Hall) error {
	full := t.Seats[0] != "" && t.Seats[1] != ""
	err := cmp.Or(
		require(isCode(t.Code) && areCounts(t.Played, t.Seq, t.Round), "a table"),
		require(full || t.Seats[1] == "" && !t.Ready[1] && t.Game == nil && h.Room != nil, "a table's seats"),
	)
	if err != nil || t.Game == nil {
		return err
	}
	g, refereed := t.Game, h.Dialect == Refereed
	return cmp.Or(
		require(g.Token != "" && g.Code != "" && areCounts(g.Seed, g.FirstSeq) && t.Ready == [2]bool{true, true}, "a game"),
		require((g.Umpire == nil) == refereed && (g.Referee != nil) == (refereed && h.Intent != protocol.Trade), "a game's judge"),
		require(g.Referee == nil || g.Referee.Spent.plausible(), "a game's clock"),
		require(g.Umpire == nil || (g.Umpire.First == 0 || g.Umpire.First == 1) &&
			areCounts(g.Umpire.Counted, g.Umpire.Said[0].Actions, g.Umpire.Said[1].Actions), "a game's reports"),
	)
}

func (s spent) plausible() bool {
	const longestGame = 365 * 24 * time.Hour
	return min(s.Played, s.Reserve[0], s.Reserve[1]) >= 0 && max(s.Played, s.Reserve[0], s.Reserve[1]) < longestGame
}

func (t *tour) check(h *Hall, members map[string]*member) error {
	begun := t.Stage == protocol.Running || t.Stage == protocol.Finished
	err := cmp.Or(
		require(isCode(t.Entry) && (t.Watch == "" || isCode(t.Watch)), "its codes"),
		require(begun || t.Stage == protocol.Registering || t.Stage == protocol.CheckingIn, "its stage"),
		require(begun == (t.Bracket != nil) && (begun || len(h.Tables) == 0) && (t.Stage == protocol.CheckingIn) != t.CheckInEnds.IsZero(), "its stage"),
		require(h.Dialect == Classic || h.Settings == h.Settings.WithDefaults(), "its settings"),
		require(slices.Contains(shotClocks(), t.ShotClock), "its shot clock"),
		require(t.Champion == "" || members[t.Champion] != nil, "its champion"),
	)
	if err != nil || !begun {
		return err
	}
	if err := checkBracket(t.Bracket, h, members); err != nil {
		return err
	}
	for _, at := range h.Tables {
		match, _ := t.Bracket.Match(at.Match)
		waiting := h.Dialect == Refereed && !at.NoShow.IsZero()
		if match.State != bracket.Live || !match.Has(at.Seats[0]) || !match.Has(at.Seats[1]) || at.Game == nil && !waiting {
			return require(false, "a table's match")
		}
	}
	return require(h.Dialect == Classic || len(h.Tables) == len(t.Bracket.Live()), "the number of tables")
}

func checkBracket(b *bracket.Bracket, h *Hall, members map[string]*member) error {
	format, bestOf := bracket.Classic, 1
	if h.Dialect == Refereed {
		format, bestOf = h.Settings.Format, h.Settings.BestOf
	}
	if b.Format != format || b.BestOf != bestOf || b.Round < 0 || b.Round > b.Rounds || len(b.Matches) == 0 || b.Check() != nil {
		return require(false, "its bracket")
	}
	entered := map[string]bool{"": true}
	for _, e := range b.Entrants {
		if members[e.ID] == nil || !members[e.ID].Playing || entered[e.ID] || e.Dropped < 0 {
			return require(false, "an entrant")
		}
		entered[e.ID] = true
	}
	states := []bracket.State{bracket.Pending, bracket.Live, bracket.Done, bracket.Bye, bracket.Skipped}
	for _, m := range b.Matches {
		if !entered[m.A] || !entered[m.B] || m.Winner != "" && !m.Has(m.Winner) || !slices.Contains(states, m.State) {
			return require(false, "a match")
		}
	}
	return nil
}
