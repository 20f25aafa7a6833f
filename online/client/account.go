package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"linklings/online/protocol"
)

// Register claims the name that the player goes by as an account on this relay,
// and connects again as its verified owner. It is refused inside a room or
// tournament, whose seat belongs to the guest.
func (c *Client) Register(ctx context.Context) error { return c.signIn(ctx, c.claim) }

// Recover is Register for the account that a recovery code belongs to.
func (c *Client) Recover(ctx context.Context, code string) error {
	return c.signIn(ctx, func(ctx context.Context) (protocol.Account, error) {
		account, err := answer[protocol.Account](ctx, c, protocol.Recover{Code: code})
		if RefusedFor(err, protocol.NotFound) {
			err = UnknownRecoveryCode
		}
		return account, err
	})
}

// RecoveryCode carries the player's account to another device. It is "" without one.
func (c *Client) RecoveryCode() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.memory.Account.ID == "" {
		return ""
	}
	return c.memory.Account.RecoveryCode()
}

func (c *Client) signIn(ctx context.Context, obtain func(context.Context) (protocol.Account, error)) error {
	before := c.State()
	switch {
	case before.Status == Online && !before.Accounts:
		return Refused{protocol.Refusal{Reason: protocol.Unprotected}}
	case before.Inside():
		return Refused{protocol.Refusal{Reason: protocol.AlreadyInRoom}}
	}
	account, err := obtain(ctx)
	if err != nil {
		return err
	}
	c.change(func() {
		c.memory.Account, c.memory.Session, c.name = account, "", account.Name
		if c.line != nil {
			c.line.hangUp(errAgain)
		}
	})
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err = c.Await(ctx, func(s State) bool { return s.Status == Online && s.You.ID != before.You.ID })
	if errors.Is(err, context.DeadlineExceeded) {
		return Unanswered
	}
	return err
}

// claim brings a token of its own and keeps it, so that it can ask again for an answer that was lost.
func (c *Client) claim(ctx context.Context) (account protocol.Account, err error) {
	c.mu.Lock()
	asked := protocol.NewAccount{Name: c.name, Token: c.claimToken()}
	c.mu.Unlock()
	const tries = 2
	for range tries {
		err = c.post(ctx, protocol.AccountPath, protocol.Account{}, asked, &account)
		if err == nil && (account.ID == "" || account.Token == "") {
			err = Garbled
		}
		_, refused := errors.AsType[Refused](err)
		if err == nil || refused {
			return account, err
		}
	}
	c.change(func() { c.mayClaim = true })
	return account, err
}

// claimToken gives the token to claim a name with. Until the relay has answered, it is remembered without an account.
func (c *Client) claimToken() string {
	if c.memory.Account.ID != "" {
		return rand.Text()
	}
	c.memory.Account.Token = cmp.Or(c.memory.Account.Token, rand.Text())
	return c.memory.Account.Token
}

// goBy takes the name that the relay has for the player.
func (c *Client) goBy(name string) {
	c.state.You.Name, c.name = name, name
	if c.state.You.Verified {
		c.memory.Account.Name = name
	}
}

// introduce gives the name and the ticket for a hello, and first claims the name
// if that is due. A player with no ticket still plays, as a guest.
func (c *Client) introduce(ctx context.Context) (name, ticket string) {
	c.mu.Lock()
	name, account := c.name, c.memory.Account
	due := c.mayClaim && !c.way.exposed && account.ID == ""
	c.mayClaim = false
	if due {
		c.claimToken()
	}
	c.mu.Unlock()
	var err error
	if due {
		c.remember()
		account, err = c.claim(ctx)
		if err == nil {
			c.change(func() { c.memory.Account = account })
			c.remember()
		}
	}
	var issued protocol.Ticket
	if err == nil && account.ID != "" {
		err = c.post(ctx, protocol.TicketPath, account, protocol.NewTicket{}, &issued)
	}
	if err != nil {
		c.log.Warn("no ticket; playing as a guest", "error", err)
	}
	c.change(func() { c.state.Unverified = err })
	return name, issued.Ticket
}
