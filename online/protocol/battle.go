package protocol

import (
	"linklings/battle"
	"linklings/link"
)

// Everything in this file is refereed.

// BattleStep opens a step of a battle, as one seat or the spectators see it.
// In step 0 each player picks an order, and in each later one a choice.
type BattleStep struct {
	Match string `json:"match" wire:"max=40"`
	// The report's events lead from the step From to the step Step. From is the
	// step that the client holds, or 0 if the battle is told from its start. A seat
	// with nothing to decide has no options.
	From int `json:"from" wire:"min=0"`
	Step int `json:"step" wire:"min=0"`
	battle.Report
	// More marks a part of a long catch-up, of which only the events count.
	More bool `json:"more,omitempty"`
	// Chosen, or in step 0 Order, reminds a seat that resumes of what it has sent.
	Chosen *battle.Choice `json:"chosen,omitempty"`
	Order  []int          `json:"order,omitempty" wire:"max=6"`
	Clock  Clock          `json:"clock,omitzero"`
}

// BattleOrder answers step 0. It may be sent again until the other's is in.
type BattleOrder struct {
	Match string `json:"match" wire:"required,max=40"`
	// Order lists each slot of the team once, from 0. The first leads.
	Order []int `json:"order" wire:"required,max=6"`
}

// BattleChoice answers a step with one of its options. It may be sent again
// until the other's is in. One for another step or match is dropped.
type BattleChoice struct {
	Match  string        `json:"match" wire:"required,max=40"`
	Step   int           `json:"step" wire:"required,min=1"`
	Choice battle.Choice `json:"choice" wire:"required,max=64"`
	// Nonce is drawn afresh each time. Both sides' stir the step's luck.
	Nonce link.Nonce `json:"nonce" wire:"required,max=64"`
}

// BattleDraw offers a draw, or answers the other's offer. One that comes too late is dropped.
type BattleDraw struct {
	Match string        `json:"match" wire:"required,max=40"`
	Say   link.DrawWord `json:"say" wire:"required,max=16"`
}

// Check refuses an unknown word.
func (m BattleDraw) Check() error { return m.Say.Check() }

// DrawOffers tells both players of each one's latest offer: when that changes, and after a resume.
type DrawOffers struct {
	Match string          `json:"match" wire:"max=40"`
	Sides link.DrawOffers `json:"sides"`
}

// RoomClock corrects the clock of the open step: when a player goes or returns,
// or when one who has chosen would seem to be spending their reserve.
type RoomClock struct {
	Match string `json:"match" wire:"max=40"`
	Step  int    `json:"step"`
	Clock
}

// Clock is a battle's time as of At.
type Clock struct {
	At    Time         `json:"at"`
	Sides [2]SideClock `json:"sides"`
	// Ends is when the time limit falls, if there is one.
	Ends Time `json:"ends,omitempty"`
	// Held follows a restart of the relay. At is then when the clocks run again at
	// the latest: they wait for both players to return.
	Held bool `json:"held,omitempty"`
}

// SideClock is the time that one player has left. While Running they spend
// StepMS and then ReserveMS, and while Away, ReserveMS alone.
type SideClock struct {
	StepMS    int  `json:"stepMs"`
	ReserveMS int  `json:"reserveMs"`
	Running   bool `json:"running,omitempty"`
	Away      bool `json:"away,omitempty"`
}

// Type implements wire.Message.
func (BattleStep) Type() string   { return "battle_step" }
func (BattleOrder) Type() string  { return "battle_order" }
func (BattleChoice) Type() string { return "battle_choice" }
func (BattleDraw) Type() string   { return "battle_draw" }
func (DrawOffers) Type() string   { return "draw_offers" }
func (RoomClock) Type() string    { return "room_clock" }
