package relay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

// These limits are not on a type of request.
const (
	allLines   = "lines"       // everything that a connection sends
	wrongCodes = "wrong_codes" // from one address
	pageVisits = "pages"       // HTTP requests from one address
)

// declareRoutes is the list of all that a client may ask: each request once,
// with its schema (the handler's parameter), who may send it and how often.
func (r *Relay) declareRoutes() error {
	var (
		stream  = Rate{1024, 5 * time.Millisecond}
		often   = Rate{64, 100 * time.Millisecond}
		byHand  = Rate{32, 500 * time.Millisecond}
		inBulk  = Rate{256, 100 * time.Millisecond} // once for each entrant
		seldom  = Rate{8, 2 * time.Second}
		chatter = Rate{4, 2 * time.Second}
	)
	r.routes = map[string]route{
		allLines:   {policy: policy{rate: stream}},
		wrongCodes: {policy: policy{rate: Rate{1024, 100 * time.Millisecond}}},
		pageVisits: {policy: policy{rate: Rate{1024, 20 * time.Millisecond}}},

		cartParts:    {policy: policy{rate: Rate{16, 50 * time.Millisecond}}},
		allCartParts: {policy: policy{rate: Rate{16, 25 * time.Millisecond}}},
	}

	handle(r, policy{anyone, often, paced}, (*connection).ping)
	handle(r, policy{anyone, often, paced}, func(*connection, pong) error { return nil })
	handleOpening(r, policy{anyone, seldom, stores}, r.dialectFor, (*connection).hello)
	handleOpening(r, policy{unbound, seldom, stores}, r.dialectOfResume, (*connection).resume)

	handle(r, policy{greeted, often, 0}, (*connection).queryLobby)
	handle(r, policy{refereedOnly, often, 0}, (*connection).hideLobby)
	handle(r, policy{greeted, byHand, stores | hasProfile}, (*connection).advertise)
	handle(r, policy{greeted, byHand, paced}, (*connection).unadvertise)
	handle(r, policy{refereedOnly, byHand, byCode}, (*connection).queryCode)
	handle(r, policy{refereedOnly, often, 0}, (*connection).queryScheduled)

	handle(r, policy{refereedOnly, byHand, stores | hasProfile}, (*connection).joinQueue)
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).takeBot)
	handle(r, policy{refereedOnly, often, paced}, (*connection).leaveQueue)

	handle(r, policy{greeted, byHand, stores | hasProfile}, entering((*directory.Directory).CreateRoom))
	handle(r, policy{greeted, byHand, stores | hasProfile | byCode}, entering((*directory.Directory).JoinRoom))
	handle(r, policy{greeted, byHand, stores}, as(venue.Seated, venue.Caller.Ready))
	handle(r, policy{refereedOnly, stream, paced}, as(venue.InVenue, refereed.Order))
	handle(r, policy{refereedOnly, stream, paced}, as(venue.InVenue, refereed.Choose))
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.InVenue, refereed.Draw))
	handle(r, policy{greeted, stream, paced | quiet}, as(venue.AtTable, venue.Caller.Say))
	handle(r, policy{greeted, stream, paced}, func(*connection, protocol.RoomAck) error { return nil })
	handle(r, policy{greeted, often, paced | quiet}, as(venue.InVenue, venue.Caller.Report))
	handle(r, policy{greeted, often, paced | quiet}, as(venue.Seated, venue.Caller.Forfeit))
	handle(r, policy{greeted, often, paced | quiet}, as(venue.AtTable, venue.Caller.LeaveRoom))
	handle(r, policy{greeted, byHand, 0}, as(venue.RoomOwner, venue.Caller.Kick))
	handle(r, policy{greeted, byHand, 0}, as(venue.RoomOwner, venue.Caller.CloseRoom))
	handle(r, policy{refereedOnly, chatter, 0}, as(venue.Seated, venue.Caller.Emote))
	handle(r, policy{refereedOnly, byHand, quiet}, as(venue.Seated, refereed.PassCard))
	handle(r, policy{refereedOnly, inBulk, stores}, as(venue.Owner, venue.Caller.AddBot))

	handle(r, policy{greeted, byHand, stores | hasProfile}, entering((*directory.Directory).CreateTournament))
	handle(r, policy{greeted, byHand, stores | hasProfile | byCode}, entering((*directory.Directory).JoinTournament))
	handle(r, policy{greeted, often, paced | quiet}, as(venue.InTournament, venue.Caller.LeaveTour))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.InTournament, venue.Caller.StepOut))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.InTournament, refereed.ChangeTeam))
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.InTournament, venue.Caller.CheckIn))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.InTournament, venue.Caller.Rest))
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.InTournament, refereed.Watch))
	handle(r, policy{greeted, byHand, stores}, as(venue.Organiser, venue.Caller.Start))
	handle(r, policy{greeted, byHand, 0}, as(venue.HeadOrganiser, venue.Caller.CloseTour))
	handle(r, policy{greeted, inBulk, 0}, (*connection).kickFromTour)
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.Organiser, venue.Caller.Lock))
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.Organiser, venue.Caller.Pause))
	handle(r, policy{refereedOnly, seldom, stores}, as(venue.Organiser, venue.Caller.Recode))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.Organiser, venue.Caller.Correct))
	handle(r, policy{refereedOnly, byHand, 0}, as(venue.HeadOrganiser, venue.Caller.HandOver))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.HeadOrganiser, venue.Caller.Appoint))
	handle(r, policy{refereedOnly, seldom, stores}, as(venue.Organiser, venue.Caller.Edit))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.Organiser, venue.Caller.Extend))
	handle(r, policy{refereedOnly, byHand, stores}, as(venue.Organiser, venue.Caller.Award))
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).readmit)

	handle(r, policy{refereedOnly, byHand, paced | stores}, (*connection).uploadDataset)
	handle(r, policy{refereedOnly, often, paced | stores}, asking((*connection).uploadCart))
	handle(r, policy{refereedOnly, byHand, byCode}, asking((*connection).queryCart))
	handle(r, policy{refereedOnly, often, byCode}, asking((*connection).fetchCart))
	handle(r, policy{refereedOnly, seldom, 0}, (*connection).fetchReplay)
	handle(r, policy{refereedOnly, seldom, stores}, (*connection).rename)
	handle(r, policy{refereedOnly, seldom, 0}, asking((*connection).recoverName))
	handle(r, policy{refereedOnly, byHand, 0}, asking((*connection).ladder))
	handle(r, policy{refereedOnly, byHand, 0}, asking((*connection).career))
	handle(r, policy{refereedOnly, byHand, 0}, asking((*connection).ratingChange))
	handle(r, policy{refereedOnly, byHand, 0}, asking((*connection).pastEvents))
	handle(r, policy{refereedOnly, byHand, 0}, asking((*connection).pastEvent))
	handle(r, policy{refereedOnly, often, paced | stores}, (*connection).queryTrade)
	handle(r, policy{refereedOnly, seldom, stores}, (*connection).remindOfTrades)
	handle(r, policy{refereedOnly, seldom, 0}, as(venue.Seated, refereed.AskAboutTrades))
	handle(r, policy{refereedOnly, seldom, 0}, as(venue.Seated, refereed.TellOfTrades))

	handle(r, policy{refereedOnly, byHand, 0}, (*connection).followChat)
	handle(r, policy{refereedOnly, Rate{5, 2 * time.Second}, stores}, (*connection).say)
	handle(r, policy{refereedOnly, byHand, 0}, (*connection).queryPeople)
	handle(r, policy{refereedOnly, Rate{4, 15 * time.Second}, stores}, (*connection).challenge)
	handle(r, policy{refereedOnly, byHand, 0}, (*connection).declineChallenge)
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).ignore)
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).queryIgnores)
	handle(r, policy{refereedOnly, Rate{8, time.Minute}, stores}, (*connection).complain)
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).impose)
	handle(r, policy{refereedOnly, byHand, stores}, (*connection).querySanctions)

	for name, rate := range r.limits.Rates {
		declared, known := r.routes[name]
		if !known {
			return fmt.Errorf("there is no request %q to limit; there are %s", name, strings.Join(slices.Sorted(maps.Keys(r.routes)), ", "))
		}
		declared.rate = rate
		r.routes[name] = declared
	}
	return nil
}

// as makes a handler of a request that is run in the sender's venue.
func as[T any](standing venue.Standing, request func(venue.Caller, T) error) func(*connection, T) error {
	return func(c *connection, m T) error {
		return c.relay.venues.Act(c.session.Load().ID, standing, func(caller venue.Caller) error { return request(caller, m) })
	}
}

// entering makes a handler of a request that puts the sender in a venue, which
// takes the place of any advert or search of theirs.
func entering[T any](request func(*directory.Directory, venue.Visitor, T) error) func(*connection, T) error {
	return func(c *connection, m T) error {
		if err := request(c.relay.venues, c.visitor(), m); err != nil {
			return err
		}
		return errors.Join(c.leaveQueue(protocol.QueueLeave{}), c.unadvertise(protocol.Unadvertise{}))
	}
}
