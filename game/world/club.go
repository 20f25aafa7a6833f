package world

import "slices"

// GuestBook is the prompt that lists the friends who come to the lodges: see Adventure.Guests.
const GuestBook PromptKind = "guests"

// Club is the player's standing at the link club. The rewards that they own are flags.
type Club struct {
	Links
	// Worn lists the rewards that are on show: of each kind, one at most.
	Worn []string `json:"worn,omitempty"`
	// Turn names the guest whose turn it is by when they were met, and Latest the
	// newest friend then. One who is newer still goes first.
	Turn   int64 `json:"turn,omitempty"`
	Latest int64 `json:"latest,omitempty"`
}

func (c Club) clone() Club {
	c.Battles, c.Trades, c.Worn = slices.Clone(c.Battles), slices.Clone(c.Trades), slices.Clone(c.Worn)
	c.Friends = boundedFriends(c.Friends)
	return c
}

// Merge is that of Links, and holds the rest to its limits too.
func (c *Club) Merge(news Links) {
	c.Links.Merge(news)
	c.Worn = boundedIDs(c.Worn, maxWorn)
}

// attendClub obeys the commands of the link club.
func (g *Adventure) attendClub(l line, p *scriptRun) bool {
	switch l.verb {
	case "award":
		g.award(l.args[0])
	case "rewards":
		g.handOutRewards(p.speaker)
	case "guest":
		g.talkToGuest()
	case "guestbook":
		g.put(Prompt{Kind: GuestBook}, nil)
	default:
		return false
	}
	return true
}
