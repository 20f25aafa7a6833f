package relay

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/hall"
)

// Two limits are not on a type of request.
const (
	allLines   = "lines"       // everything that a connection sends
	wrongCodes = "wrong_codes" // from one address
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
	}

	handle(r, policy{anyone, often, paced}, (*connection).ping)
	handle(r, policy{anyone, often, paced}, func(*connection, pong) error { return nil })
	handle(r, policy{notV1, seldom, stores}, (*connection).hello)
	handle(r, policy{unbound, seldom, stores}, (*connection).resume)

	handle(r, policy{greeted, often, 0}, (*connection).queryLobby)
	handle(r, policy{refereed, often, 0}, (*connection).hideLobby)
	handle(r, policy{greeted, byHand, stores | hasProfile}, (*connection).advertise)
	handle(r, policy{greeted, byHand, paced}, (*connection).unadvertise)
	handle(r, policy{refereed, byHand, byCode}, (*connection).queryCode)

	handle(r, policy{greeted, byHand, stores | hasProfile}, entering((*hall.World).CreateRoom))
	handle(r, policy{greeted, byHand, stores | hasProfile | byCode}, entering((*hall.World).JoinRoom))
	handle(r, policy{greeted, byHand, stores}, as(hall.Seated, hall.Caller.Ready))
	handle(r, policy{greeted, stream, paced | quiet}, as(hall.AtTable, hall.Caller.Say))
	handle(r, policy{greeted, stream, paced}, func(*connection, protocol.RoomAck) error { return nil })
	handle(r, policy{greeted, often, paced | quiet}, as(hall.InHall, hall.Caller.Report))
	handle(r, policy{greeted, often, paced | quiet}, as(hall.Seated, hall.Caller.Forfeit))
	handle(r, policy{greeted, often, paced | quiet}, as(hall.AtTable, hall.Caller.LeaveRoom))
	handle(r, policy{greeted, byHand, 0}, as(hall.RoomOwner, hall.Caller.Kick))
	handle(r, policy{greeted, byHand, 0}, as(hall.RoomOwner, hall.Caller.CloseRoom))
	handle(r, policy{refereed, chatter, 0}, as(hall.Seated, hall.Caller.Emote))
	handle(r, policy{refereed, inBulk, stores}, as(hall.Owner, hall.Caller.AddBot))

	handle(r, policy{greeted, byHand, stores | hasProfile}, entering((*hall.World).CreateTour))
	handle(r, policy{greeted, byHand, stores | hasProfile | byCode}, entering((*hall.World).JoinTour))
	handle(r, policy{greeted, often, paced | quiet}, as(hall.InTour, hall.Caller.LeaveTour))
	handle(r, policy{refereed, byHand, stores}, as(hall.InTour, hall.Caller.ChangeTeam))
	handle(r, policy{refereed, byHand, 0}, as(hall.InTour, hall.Caller.CheckIn))
	handle(r, policy{refereed, byHand, 0}, as(hall.InTour, hall.Caller.Watch))
	handle(r, policy{greeted, byHand, stores}, as(hall.Organiser, hall.Caller.Start))
	handle(r, policy{greeted, byHand, 0}, as(hall.Organiser, hall.Caller.CloseTour))
	handle(r, policy{greeted, inBulk, 0}, as(hall.Organiser, hall.Caller.KickFromTour))
	handle(r, policy{refereed, byHand, 0}, as(hall.Organiser, hall.Caller.Lock))
	handle(r, policy{refereed, byHand, 0}, as(hall.Organiser, hall.Caller.Pause))
	handle(r, policy{refereed, seldom, stores}, as(hall.Organiser, hall.Caller.Recode))
	handle(r, policy{refereed, byHand, stores}, as(hall.Organiser, hall.Caller.Correct))
	handle(r, policy{refereed, byHand, 0}, as(hall.Organiser, hall.Caller.HandOver))

	handle(r, policy{refereed, byHand, paced | stores}, (*connection).uploadDataset)
	handle(r, policy{refereed, seldom, 0}, (*connection).fetchReplay)
	handle(r, policy{refereed, often, paced | stores}, (*connection).queryTrade)
	handle(r, policy{refereed, seldom, stores}, (*connection).remindOfTrades)
	handle(r, policy{refereed, seldom, 0}, as(hall.Seated, hall.Caller.AskAboutTrades))
	handle(r, policy{refereed, seldom, 0}, as(hall.Seated, hall.Caller.TellOfTrades))

	handle(r, policy{v1OrUnbound, byHand, stores}, (*connection).hostV1)
	handle(r, policy{v1OrUnbound, byHand, stores | byCode}, (*connection).joinV1)
	handle(r, policy{v1OrUnbound, byHand, stores}, (*connection).hostTournamentV1)
	handle(r, policy{v1OrUnbound, byHand, stores | byCode}, (*connection).joinTournamentV1)
	handle(r, policy{v1, byHand, quiet}, as(hall.Organiser, startTournamentV1))
	handle(r, policy{v1, often, paced | quiet}, as(hall.InTour, reportV1))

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

// as makes a handler of a request that is run in the sender's hall.
func as[T any](standing hall.Standing, request func(hall.Caller, T) error) func(*connection, T) error {
	return func(c *connection, m T) error {
		return c.relay.world.Act(c.session.Load().ID, standing, func(caller hall.Caller) error { return request(caller, m) })
	}
}

// entering makes a handler of a request that puts the sender in a hall, which
// takes the place of any advert of theirs.
func entering[T any](request func(*hall.World, hall.Visitor, T) error) func(*connection, T) error {
	return func(c *connection, m T) error {
		if err := request(c.relay.world, c.visitor(), m); err != nil {
			return err
		}
		return c.unadvertise(protocol.Unadvertise{})
	}
}
