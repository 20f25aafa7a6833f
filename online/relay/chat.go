package relay

import (
	"slices"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/talk"
	"linklings/online/relay/internal/venue"
)

func (r *Relay) openTalk(lobbyChat bool) {
	each := func(request wire.Message) *allowances { return newAllowances(r.routes[request.Type()].rate) }
	r.talk, r.lobbyChat = talk.New(r.store, r.clock.WallNow), lobbyChat
	r.speeches, r.challenges, r.complaints = each(protocol.ChatSay{}), each(protocol.Challenge{}), each(protocol.Complaint{})
}

func (r *Relay) tidyTalk() {
	r.talk.Tidy(r.venues.IsOpen)
	for _, a := range []*allowances{r.speeches, r.challenges, r.complaints} {
		a.forgetRecovered()
	}
}

// A voice is someone in their chat. In a venue it lasts for one event.
type voice struct {
	talk.Identity
	place string
	// caller is nil in the lobby.
	caller *venue.Caller
}

// inChat runs a request in the sender's venue, or else in the lobby.
func (c *connection) inChat(request func(voice) error) error {
	r, who := c.relay, c.session.Load().identity()
	if !r.venues.Inside(who.ID) {
		return request(voice{Identity: who, place: talk.Lobby})
	}
	return r.venues.Act(who.ID, venue.InVenue, func(caller venue.Caller) error {
		who.Person = caller.Member().Person // the venue may have numbered their name
		return request(voice{who, caller.Venue().Code, &caller})
	})
}

func (v voice) checkInCharge() error {
	if v.caller == nil {
		return refusal(protocol.NotCreator)
	}
	return v.caller.CheckInCharge()
}

func (c *connection) followChat(m protocol.ChatFollow) error {
	r, id := c.relay, c.session.Load().ID
	r.talk.Roster.Follow(id, m)
	me, _ := r.talk.Roster.Find(id)
	return c.inChat(func(v voice) error {
		inLobby := v.caller == nil
		log := protocol.ChatLog{Place: v.place, Closed: inLobby && !r.lobbyChat, Withheld: !inLobby && v.caller.Member().InBattle()}
		if inLobby && (log.Closed || !m.Lobby) {
			c.reply(log)
			return nil
		}
		for _, line := range r.talk.Chats.Lines(v.place) {
			banned := r.talk.Sanctions.Check(protocol.Ban, v.place, line.Speaker) != nil
			if !banned && r.talk.Wants(me, line) && (inLobby || v.caller.Member().MayHear(line.From.ID)) {
				log.Lines = append(log.Lines, line.ChatLine)
			}
		}
		c.reply(log)
		return nil
	})
}

// lineOf checks what someone would say.
func lineOf(m protocol.ChatSay) (protocol.ChatLine, error) {
	if m.Text == "" && slices.Contains(protocol.Phrases(), m.Phrase) {
		return protocol.ChatLine{Phrase: m.Phrase, Announce: m.Announce}, nil
	}
	text, ok := protocol.CleanChat(m.Text)
	if !ok || m.Phrase != "" {
		return protocol.ChatLine{}, protocol.Refusal{Reason: protocol.BadRequest, Detail: "give a set phrase, or a text of 1 to 200 characters"}
	}
	return protocol.ChatLine{Text: text, Announce: m.Announce}, nil
}

func (c *connection) say(m protocol.ChatSay) error {
	r := c.relay
	said, err := lineOf(m)
	if err != nil {
		return err
	}
	return c.inChat(func(v voice) error {
		if err := r.checkSpeech(v, m.Announce); err != nil {
			return err
		}
		said.Place, said.From = v.place, v.Person
		line := talk.Line{ChatLine: said, Speaker: v.Identity, Official: m.Announce && v.caller.Venue().Tournament != nil}
		var to []venue.Connection
		for _, id := range r.listenersOf(v) {
			listener, _ := r.talk.Roster.Find(id)
			if listener.Connection != nil && r.talk.Wants(listener, line) {
				to = append(to, listener.Connection)
			}
		}
		return r.talk.Chats.Say(line, to)
	})
}

func (r *Relay) checkSpeech(v voice, announce bool) error {
	switch {
	case v.caller == nil && !r.lobbyChat:
		return refusal(protocol.ChatClosed)
	case announce && v.checkInCharge() != nil:
		return refusal(protocol.NotCreator)
	case !r.speeches.take(v.Key()):
		return refusal(protocol.RateLimited)
	}
	return r.talk.Sanctions.Check(protocol.Mute, v.place, v.Identity)
}

// listenersOf leaves out of the lobby's chat those who are in a venue, and so all who are in a battle.
func (r *Relay) listenersOf(v voice) []string {
	if v.caller != nil {
		return v.caller.Listeners()
	}
	return slices.DeleteFunc(r.talk.Roster.LobbyFollowers(), r.venues.Inside)
}
