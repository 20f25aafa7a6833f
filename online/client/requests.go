package client

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"linklings/battle"
	"linklings/battle/boundedjson"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// Do makes a request and waits until State shows what came of it. A refusal is
// a [Refused]. A request that was only too soon is made again for a while.
// LobbyQuery, Advertise and ChatFollow stand until they are withdrawn, across reconnections.
func (c *Client) Do(ctx context.Context, request wire.Message) error {
	_, err := c.call(ctx, request)
	return err
}

func (c *Client) call(ctx context.Context, request wire.Message) ([]wire.Message, error) {
	const breather = 500 * time.Millisecond
	for giveUp := time.Now().Add(patience); ; {
		k := c.begin(request)
		if k == nil {
			return nil, Offline
		}
		select {
		case <-k.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if spoken(request) || !RefusedFor(k.err, protocol.RateLimited) || time.Now().After(giveUp) {
			return k.answers, k.err
		}
		select {
		case <-time.After(breather):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// begin returns nil while there is no connection.
func (c *Client) begin(request wire.Message) *call {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.line == nil || !c.line.synced {
		return nil
	}
	k := c.line.ask(request)
	k.then = func() {
		if k.err == nil {
			c.granted(request)
		}
	}
	return k
}

// granted makes the changes that a relay does not send back.
func (c *Client) granted(request wire.Message) {
	switch m := request.(type) {
	case protocol.ChatFollow:
		c.standing.chat = request
	case protocol.Ignore:
		c.state.Talk.forget(m.ID)
	case protocol.LobbyQuery:
		c.standing.lobby = request
	case protocol.LobbyHide:
		c.standing.lobby = nil
	case protocol.Advertise:
		c.standing.advert = request
	case protocol.Unadvertise, protocol.QueueJoin, protocol.RoomCreate, protocol.RoomJoin, protocol.TourCreate, protocol.TourJoin:
		c.standing.advert = nil
	case protocol.RoomLeave:
		c.leaveRoom()
	case protocol.TourLeave, protocol.TourStepOut:
		c.leaveTour()
	}
}

// Create makes a RoomCreate or TourCreate request, first uploading the rules
// if the relay needs them to referee, as for a cart.
func (c *Client) Create(ctx context.Context, request wire.Message, rules *battle.Rules) error {
	if err := c.Do(ctx, request); !RefusedFor(err, protocol.DatasetNeeded) {
		return err
	}
	data, err := json.Marshal(rules.Dataset())
	if err != nil {
		return err
	}
	if len(data) > protocol.MaxDataset {
		return Refused{protocol.Refusal{Reason: protocol.BadDataset}}
	}
	for at := 0; at < len(data); at += protocol.PartSize {
		end := min(at+protocol.PartSize, len(data))
		part := protocol.DatasetPart{Fingerprint: rules.Fingerprint(), Offset: at, Data: data[at:end], More: end < len(data)}
		if err := c.Do(ctx, part); err != nil {
			return err
		}
	}
	return c.Do(ctx, request)
}

// Look asks what a code leads to.
func (c *Client) Look(ctx context.Context, code string) (protocol.CodeInfo, error) {
	return answer[protocol.CodeInfo](ctx, c, protocol.CodeQuery{Code: code})
}

// Scheduled lists the tournaments with a start time that the player organises, or has stepped out of.
func (c *Client) Scheduled(ctx context.Context) (protocol.Scheduled, error) {
	return answer[protocol.Scheduled](ctx, c, protocol.ScheduledQuery{})
}

func answer[T wire.Message](ctx context.Context, c *Client, request wire.Message) (none T, err error) {
	answers, err := c.call(ctx, request)
	if err != nil {
		return none, err
	}
	for _, m := range answers {
		if found, ok := m.(T); ok {
			return found, nil
		}
	}
	return none, Garbled
}

// Replay fetches a finished battle by its code.
func (c *Client) Replay(ctx context.Context, code string) (battle.Replay, error) {
	answers, err := c.call(ctx, protocol.ReplayFetch{Code: strings.TrimSpace(code)})
	if err != nil {
		return battle.Replay{}, err
	}
	var packed bytes.Buffer
	for _, m := range answers {
		if part, ok := m.(protocol.ReplayPart); ok {
			packed.Write(part.Data)
		}
	}
	return unpackReplay(&packed)
}

func unpackReplay(packed io.Reader) (battle.Replay, error) {
	unpacker, err := gzip.NewReader(packed)
	if err != nil {
		return battle.Replay{}, Garbled
	}
	text, err := io.ReadAll(io.LimitReader(unpacker, battle.MaxReplayBytes+1))
	if err != nil {
		return battle.Replay{}, Garbled
	}
	if len(text) > battle.MaxReplayBytes {
		return battle.Replay{}, ReplayTooLarge
	}
	var replay battle.Replay
	err = boundedjson.Unmarshal(text, &replay, battle.MaxReplayMemory)
	if _, over := errors.AsType[*boundedjson.LimitError](err); over {
		return battle.Replay{}, ReplayTooLarge
	}
	if err != nil {
		return battle.Replay{}, Garbled
	}
	return replay, nil
}
