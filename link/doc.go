// Package link plays battles and trades between two games that do not trust
// each other, whatever carries their messages.
//
// A [Follower] is the lockstep itself: it is fed what each side says and works
// out the battle. A [Match] runs one on a goroutine for a scene or a bot.
// [TradeTable] and [Trade] are the same pair for trades. Package lan carries
// both over a local network. A relay carries trades, and runs battles itself,
// with this package's [Setup], [Advance] and [Clock].
package link

// The two sides, as package battle numbers them.
const (
	Host  = 0
	Guest = 1
)

func other(side int) int { return 1 - side }
