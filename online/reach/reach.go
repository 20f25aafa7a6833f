// Package reach says how players elsewhere reach a relay at home: what its
// router has done, and which address belongs in its invite.
package reach

import "net/netip"

// State is how far a router has opened a port. Each is the last part of a catalogue key.
type State string

// The states, of which all from Confined on are failures.
const (
	Unasked State = ""
	Asking  State = "asking"
	Open    State = "open"
	// Direct is for a machine with a public address, and so no router to ask.
	Direct State = "direct"

	// Confined is for a relay that is held to loopback.
	Confined State = "confined"
	// NoRouter is for a network with no way out.
	NoRouter State = "no_router"
	NoAnswer State = "no_answer"
	Refused  State = "refused"
	// NoAddress is for a router that names no outside address. Many do that when theirs is not public.
	NoAddress State = "no_address"
	// BehindRouter is for a router whose outside address is private.
	BehindRouter State = "behind_router"
	CarrierGrade State = "carrier_grade"
)

// Reachable reports whether the internet can reach the port.
func (s State) Reachable() bool { return s == Open || s == Direct }

// Failed reports whether the router was asked in vain.
func (s State) Failed() bool { return s != Unasked && s != Asking && !s.Reachable() }

// Status is what came of asking a router. What is not known is zero.
type Status struct {
	State State
	// Inside is where the relay listens on its own network.
	Inside netip.AddrPort
	// Outside is the router's far side, with the port that leads, or would lead, to Inside.
	Outside netip.AddrPort
	// IPv6 is a public address of this machine's on which the relay listens too.
	IPv6 netip.Addr
}
