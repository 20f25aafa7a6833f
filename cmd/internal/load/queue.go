//go:build linux

package main

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/http"

	"linklings/battle"
	"linklings/online/protocol"
)

// claimNames makes an account for each client, as if on an earlier day.
func (c *crowd) claimNames(count int) []protocol.Account {
	accounts := make([]protocol.Account, count)
	c.gather(count, func(n int) (err error) {
		accounts[n], err = post[protocol.Account](c, n, protocol.AccountPath, protocol.Account{}, protocol.NewAccount{Name: fmt.Sprint("Player ", n)})
		return err
	})
	return accounts
}

// queue has the nth client press Play now under its own name, so that its games
// are rated. It gives the duel if this client is the second of its two to hear of it.
func (c *crowd) queue(n int, account protocol.Account) (*duel, error) {
	issued, err := post[protocol.Ticket](c, n, protocol.TicketPath, account, protocol.NewTicket{})
	if err != nil {
		return nil, err
	}
	team, err := c.content.Rules.Rent(c.content.Rentals[n%len(c.content.Rentals)])
	if err != nil {
		return nil, err
	}
	cl, err := c.connect(n, protocol.Hello{Name: account.Name, Ticket: issued.Ticket}, true)
	if err != nil {
		return nil, err
	}
	c.enrol(cl)
	cl.send(protocol.QueueJoin{Profile: c.content.Profile(), Queue: protocol.OwnTeams, Party: protocol.PackParty(team)})
	opening, _, err := await[step](cl)
	if err != nil {
		return nil, err
	}
	return c.meet(cl, team, opening), nil
}

func (c *crowd) meet(cl *client, team []battle.Creature, opening step) *duel {
	match := cl.token()
	c.mu.Lock()
	defer c.mu.Unlock()
	d, second := c.halves[match]
	if !second {
		c.halves[match] = &duel{crowd: c, players: [2]*client{cl}, teams: [2][]battle.Creature{team}, open: [2]step{opening}}
		return nil
	}
	delete(c.halves, match)
	d.players[1], d.teams[1], d.open[1] = cl, team, opening
	return d
}

func post[Answer, Request any](c *crowd, n int, path string, as protocol.Account, request Request) (answer Answer, err error) {
	body, _ := json.Marshal(request) // all are plain
	r, err := http.NewRequestWithContext(c.ctx, http.MethodPost, "https://"+c.address+path, bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set(protocol.AccountHeader, as.ID)
	r.Header.Set(protocol.TokenHeader, as.Token)
	transport := &http.Transport{
		DialContext:       (&net.Dialer{LocalAddr: addressOf(n)}).DialContext,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // it is our own child
		DisableKeepAlives: true,
	}
	response, err := transport.RoundTrip(r)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return answer, fmt.Errorf("%s: %s", path, response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&answer)
	return answer, err
}
