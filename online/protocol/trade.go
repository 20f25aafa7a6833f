package protocol

import "linklings/link/ruling"

// Everything in this file is refereed.

// TradeUnknown refuses a TradeQuery that the relay has no ruling for. It does
// not mean that the trade was called off.
const TradeUnknown Reason = "trade_unknown"

// TradeQuery asks how a pending trade ended, from anywhere on a relay. The
// answer is TradeOutcome or TradeUnknown, unless the trade is still open in its
// room, which will then say.
type TradeQuery struct {
	Trade string `json:"trade" wire:"required,max=128"`
}

// TradeOutcome is the relay's stored ruling.
type TradeOutcome ruling.Ruling

// TradeRemind hands a relay back its own rulings, in case it has lost any.
type TradeRemind struct {
	Rulings []ruling.Ruling `json:"rulings" wire:"max=256"`
}

// TradeAsk asks the other player in a room for rulings on old trades, whoever
// decided them. The relay passes it on as it is.
type TradeAsk struct {
	Trades []string `json:"trades" wire:"max=256,each=128"`
}

// TradeTell answers a TradeAsk, and is passed on likewise.
type TradeTell TradeRemind

// Type implements wire.Message.
func (TradeQuery) Type() string   { return "trade_query" }
func (TradeOutcome) Type() string { return "trade_outcome" }
func (TradeRemind) Type() string  { return "trade_remind" }
func (TradeAsk) Type() string     { return "trade_ask" }
func (TradeTell) Type() string    { return "trade_tell" }
