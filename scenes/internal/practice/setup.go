package practice

import (
	"math/rand/v2"

	"linklings/battle"
	"linklings/link"
	"linklings/loader"
)

const playerSide, botSide = 0, 1

// ownTeamRule evens out a team of the player's choice and the bot's random one.
var ownTeamRule = battle.Rule{ForceLevel: 50}

// newSetup deals the bot a team, and the player one too if own is nil. It is too slow for a frame.
func newSetup(content *loader.Content, names [2]string, own []battle.Creature) link.Setup {
	dealer := content.Dealer()
	setup := link.Setup{
		Token: link.NewNonce().String(), Rules: content.Rules, Profile: content.Profile(), Seed: 1 + rand.IntN(1<<30), Names: names,
		Teams: [2][]battle.Creature{playerSide: own, botSide: dealer.Team(rand.Int())},
	}
	if own == nil {
		setup.Teams[playerSide] = dealer.Team(rand.Int())
		return setup
	}
	bots := setup.Teams[botSide]
	setup.Profile.Rule, setup.Teams[botSide] = ownTeamRule, bots[:min(len(bots), len(own))]
	return setup
}
