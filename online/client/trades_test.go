package client

import (
	"testing"

	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// promise is a journal with one trade pending, which must stay so.
type promise struct {
	t       *testing.T
	decider string
}

func (p promise) Awaited() ([]ruling.Awaited, error) {
	return []ruling.Awaited{{Trade: "ABCDEF-old/1", Decider: p.decider, Pending: true}}, nil
}

func (p promise) Settle(r ruling.Ruling) (ruling.Ruling, error) {
	p.t.Errorf("a trade that the relay never heard of was settled: %+v", r)
	return r, nil
}

func (promise) Accept([]ruling.Ruling) ([]ruling.Ruling, error) { return nil, nil }
func (promise) Rulings([]string) ([]ruling.Ruling, error)       { return nil, nil }
func (promise) SignedBy(string) ([]ruling.Ruling, error)        { return nil, nil }

// askOnConnecting checks that a trade promised to a decider is put to the relay
// as its own, and that the player is told that it is unknown there.
func askOnConnecting(t *testing.T, invite protocol.Invite, memory Memory, decider string) {
	t.Helper()
	ann := &player{t: t, Client: Connect(Config{Invite: invite, Name: "Ann", Memory: memory, Journal: promise{t, decider}})}
	defer ann.Close()
	var told []wire.Message
	ann.await("the relay's answer", func(State) bool {
		told = ann.Notices()
		return len(told) > 0
	})
	if refusal, _ := told[0].(protocol.Refusal); refusal.Reason != protocol.TradeUnknown {
		t.Fatalf("the player was told %+v", told)
	}
}

func TestATradeThatTheRelayNeverHeardOfStaysPending(t *testing.T) {
	t.Parallel()
	invite := startRelay(t)
	for _, decider := range []string{invite.Pin, join(t, invite, "Bo").State().Decider()} {
		askOnConnecting(t, invite, Memory{}, decider)
	}
}
