package client

import (
	"context"

	"linklings/online/protocol"
)

// Ladder asks for a page of one.
func (c *Client) Ladder(ctx context.Context, q protocol.LadderQuery) (protocol.LadderPage, error) {
	return answer[protocol.LadderPage](ctx, c, q)
}

// Career asks for that of a claimed name, or with "" for the player's own.
func (c *Client) Career(ctx context.Context, name string) (protocol.Career, error) {
	return answer[protocol.Career](ctx, c, protocol.CareerQuery{Name: name})
}

// RatingChange asks what a game that has just ended did to the player's rating.
func (c *Client) RatingChange(ctx context.Context, replay string) (protocol.RatingChange, error) {
	return answer[protocol.RatingChange](ctx, c, protocol.RatingQuery{Replay: replay})
}

// PastEvents asks for a page of them, from 0.
func (c *Client) PastEvents(ctx context.Context, page int) (protocol.PastEvents, error) {
	return answer[protocol.PastEvents](ctx, c, protocol.EventsQuery{Page: page})
}

// PastEvent asks for one with its standings.
func (c *Client) PastEvent(ctx context.Context, code string) (protocol.PastEvent, error) {
	return answer[protocol.PastEvent](ctx, c, protocol.EventQuery{Code: code})
}
