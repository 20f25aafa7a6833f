package client

import (
	"context"
	"errors"
	"slices"

	"linklings/battle"
	"linklings/online/protocol"
)

// Replays is the player's list of replays.
type Replays interface {
	AddReplay(replay battle.Replay) (id string, err error)
}

// mostWanted bounds the replays that wait to be fetched.
const mostWanted = 64

// KeepReplay asks for a watched battle's replay to go to Config.Replays, as the
// player's own do. It does nothing until the battle is over.
func (g *Match) KeepReplay() { g.client.change(func() { g.client.want(g.replay) }) }

// Replay fetches the battle's replay, once it is over.
func (g *Match) Replay(ctx context.Context) (battle.Replay, error) {
	g.client.mu.Lock()
	code := g.replay
	g.client.mu.Unlock()
	if code == "" {
		return battle.Replay{}, NoReplay
	}
	return g.client.Replay(ctx, code)
}

func (c *Client) want(code string) {
	if code != "" && c.config.Replays != nil && len(c.wanted) < mostWanted && !slices.Contains(c.wanted, code) {
		c.wanted = append(c.wanted, code)
	}
}

// wantOwnGames reads a finished tournament's bracket, which also has the games
// from before a relaunch.
func (c *Client) wantOwnGames(t *protocol.TourState) {
	for _, match := range t.Bracket.Matches {
		if match.Has(c.state.You.ID) {
			for _, played := range match.Games {
				c.want(played.Replay)
			}
		}
	}
}

// nextWanted gives "" during a tournament, whose replays are released at its end.
func (c *Client) nextWanted() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := &c.state; len(c.wanted) == 0 || s.Status != Online || s.Tour != nil && s.Tour.Stage != protocol.Finished {
		return ""
	}
	return c.wanted[0]
}

func (c *Client) keepReplays(ctx context.Context) {
	for ctx.Err() == nil {
		code := ""
		if _, err := c.Await(ctx, func(State) bool { code = c.nextWanted(); return code != "" }); err != nil {
			return
		}
		replay, err := c.Replay(ctx, code)
		if errors.Is(err, Offline) {
			continue
		}
		if err == nil && len(replay.Steps) > 0 {
			_, err = c.config.Replays.AddReplay(replay)
		}
		if err != nil && ctx.Err() == nil {
			c.log.Warn("a replay was not kept", "error", err)
		}
		c.change(func() { c.wanted = c.wanted[1:] })
	}
}
