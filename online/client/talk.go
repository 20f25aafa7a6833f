package client

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// Talk is what the relay has said of chat, mutes and bans.
type Talk struct {
	// LobbyChat reports whether the lobby has one, once a ChatFollow has been answered there.
	LobbyChat bool
	Ignored   []protocol.Ignored
	Sanctions []protocol.Sanction

	place string
	lines []protocol.ChatLine
}

// Place is the code of the room or tournament whose chat is the player's, or "" for the lobby's.
func (s State) Place() string {
	switch {
	case s.Tour != nil:
		return s.Tour.Code
	case s.Room != nil:
		return s.Room.Code
	}
	return ""
}

// Chat gives the lines of the player's chat, oldest first.
func (s State) Chat() []protocol.ChatLine {
	if s.Talk.place != s.Place() {
		return nil
	}
	return s.Talk.lines
}

// Battling reports whether the player has a seat in a match that is on.
func (s State) Battling() bool {
	_, seated := s.Seat()
	return seated && s.Room.Stage == protocol.Battling
}

// deviceKey differs from relay to relay, so that none can pass for the player at another.
func (c *Client) deviceKey() string {
	if c.config.Device == "" {
		return ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	key := sha256.Sum256([]byte(c.config.Device + " " + cmp.Or(c.memory.Pin, c.config.Invite.Host)))
	return hex.EncodeToString(key[:16])
}

// People asks for a page of those who are online.
func (c *Client) People(ctx context.Context, q protocol.PeopleQuery) (protocol.PeoplePage, error) {
	return answer[protocol.PeoplePage](ctx, c, q)
}

func (c *Client) receiveTalk(m wire.Message) {
	t := &c.state.Talk
	switch m := m.(type) {
	case protocol.ChatLine:
		t.add(m.Place, m)
	case protocol.ChatLog:
		if m.Place == "" {
			t.LobbyChat = !m.Closed
		}
		if !m.Withheld {
			t.lines = nil
		}
		t.add(m.Place, m.Lines...)
	case protocol.IgnoreList:
		t.Ignored = m.People
	case protocol.SanctionList:
		t.Sanctions = m.Sanctions
	case protocol.Challenged, protocol.ChallengeDeclined, protocol.Sanction:
		c.notify(m)
	}
}

// add makes a new list, since a State that was handed out still has the old one.
func (t *Talk) add(place string, lines ...protocol.ChatLine) {
	const kept = 2 * protocol.ChatKept
	if place != t.place {
		t.place, t.lines = place, nil
	}
	all := slices.Concat(t.lines, lines)
	slices.SortStableFunc(all, func(a, b protocol.ChatLine) int { return cmp.Compare(a.Number, b.Number) })
	all = slices.CompactFunc(all, func(a, b protocol.ChatLine) bool { return a.Number == b.Number })
	t.lines = all[max(0, len(all)-kept):]
}

// forget takes away the lines of someone who has been muted.
func (t *Talk) forget(id string) {
	t.lines = slices.DeleteFunc(slices.Clone(t.lines), func(l protocol.ChatLine) bool { return l.From.ID == id })
}

// spoken reports a request that would be out of place if it came late, or whose limit is too slow to wait for.
func spoken(request wire.Message) bool {
	switch request.(type) {
	case protocol.RoomEmote, protocol.ChatSay, protocol.Challenge, protocol.Complaint:
		return true
	}
	return false
}

// Term gives the catalogue's arguments for a number of minutes, rounded up in the unit that suits it.
func Term(minutes int) []string {
	const hour, day = 60, 24 * 60
	size, unit := 1, "minutes"
	switch {
	case minutes > 2*day:
		size, unit = day, "days"
	case minutes >= 2*hour || minutes == hour:
		size, unit = hour, "hours"
	}
	return []string{"n", strconv.Itoa((minutes-1)/size + 1), "unit", unit}
}
