package refereed

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// PassCard answers room_card. One for another match is dropped.
func PassCard(c venue.Caller, request protocol.RoomCard) error {
	if match := c.Member().Table.Match; match == nil || match.Token != request.Match {
		return nil
	}
	return passToPartner(c, request)
}
