package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"

	"linklings/online/protocol"
)

// Register claims the player's name as an account on this relay, and connects
// again as its verified owner. It is refused inside a room or tournament,
// whose seat belongs to the guest.
func (c *Client) Register(ctx context.Context) error {
	if s := c.State(); s.Status == Online && !s.Accounts {
		return Refused{protocol.Refusal{Reason: protocol.Unprotected}}
	}
	if c.State().Inside() {
		return Refused{protocol.Refusal{Reason: protocol.AlreadyInRoom}}
	}
	var account protocol.Account
	if err := c.post(ctx, protocol.AccountPath, protocol.Account{}, protocol.NewAccount{Name: c.config.Name}, &account); err != nil {
		return err
	}
	if account.ID == "" || account.Token == "" {
		return Garbled
	}
	c.change(func() {
		c.memory.Account, c.memory.Session = account, ""
		if c.line != nil {
			c.line.hangUp(errAgain)
		}
	})
	return nil
}

// ticket returns "" for a guest, as whom a player with no ticket still plays.
func (c *Client) ticket(ctx context.Context, account protocol.Account) string {
	var ticket protocol.Ticket
	if account.Token != "" {
		if err := c.post(ctx, protocol.TicketPath, account, protocol.NewTicket{DisplayName: c.config.Name}, &ticket); err != nil {
			c.log.Warn("no ticket; playing as a guest", "error", err)
		}
	}
	return ticket.Ticket
}

// transport goes the way that the game's lines do, so a device token reaches only
// its issuer. Being bare, it follows no redirect and uses no proxy.
func (c *Client) transport(ctx context.Context) *http.Transport {
	c.mu.Lock()
	defer c.mu.Unlock()
	transport := &http.Transport{DisableKeepAlives: true}
	if !c.way.lines {
		transport.DialTLSContext = func(context.Context, string, string) (net.Conn, error) {
			conn, _, err := c.reach(ctx, false)
			return conn, err
		}
	}
	return transport
}

func (c *Client) post(ctx context.Context, path string, as protocol.Account, request, answer any) error {
	const longestAnswer = 4 << 10
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience/3)
	defer cancel()
	site := c.config.Invite
	site.HTTPS = true
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, site.Site()+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	r.Header.Set("Content-Type", "application/json")
	if as.Token != "" {
		r.Header.Set(protocol.AccountHeader, as.ID)
		r.Header.Set(protocol.TokenHeader, as.Token)
	}
	response, err := c.transport(ctx).RoundTrip(r)
	if err != nil {
		return fmt.Errorf("%w: %w", Unreachable, err)
	}
	defer response.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(response.Body, longestAnswer))
	if response.StatusCode >= http.StatusMultipleChoices {
		var failure protocol.HTTPError
		if decoder.Decode(&failure) != nil || failure.Error == "" {
			return Garbled
		}
		return Refused{protocol.Refusal{Reason: failure.Error}}
	}
	if decoder.Decode(answer) != nil {
		return Garbled
	}
	return nil
}
