package lan

import (
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"

	"linklings/battle"
	"linklings/link"
)

// usualLevel is the level of every creature on the usual terms.
const usualLevel = 50

// UsualTerms are fair whatever the two saves hold: rentals at one level, on the
// first of the Contents that has any. There must be one.
func (p *Peer) UsualTerms() (Content, Terms) {
	game := p.Contents[max(slices.IndexFunc(p.Contents, func(g Content) bool { return len(g.Rentals) > 0 }), 0)]
	return game, Terms{
		Fingerprint: game.Profile.Fingerprint, Ruleset: game.Profile.Ruleset, Rentals: len(game.Rentals) > 0,
		Rule: battle.Rule{ForceLevel: usualLevel}, Seconds: int(link.DefaultStepTime.Seconds()),
	}
}

func (g Content) rentalDigest(rental battle.Rental) string {
	team, _ := g.Rules.Rent(rental) // the loader offers only legal ones
	sum := sha256.Sum256(slices.Concat([]byte(g.Profile.Fingerprint+rental.ID), encode(sealedParty{team})))
	return hex.EncodeToString(sum[:8])
}

func (c Config) rentalDigests() []string {
	var digests []string
	for _, game := range c.contents() {
		for _, rental := range game.Rentals {
			digests = append(digests, game.rentalDigest(rental))
		}
	}
	return digests[:min(len(digests), maxRentals)]
}

// sharedRentals gives those of a game's rentals that both hellos list.
func (g Content) sharedRentals(ours, theirs hello) []battle.Rental {
	return slices.DeleteFunc(slices.Clone(g.Rentals), func(rental battle.Rental) bool {
		digest := g.rentalDigest(rental)
		return !slices.Contains(ours.Rentals, digest) || !slices.Contains(theirs.Rentals, digest)
	})
}

// rents reports whether a team is drawn from one of the game's rentals.
func (g Content) rents(team []battle.Creature) bool {
	return slices.ContainsFunc(g.Rentals, func(rental battle.Rental) bool {
		left, _ := g.Rules.Rent(rental)
		for _, member := range team {
			i := slices.IndexFunc(left, func(c battle.Creature) bool { return reflect.DeepEqual(c, member) })
			if i < 0 {
				return false
			}
			left = slices.Delete(left, i, i+1)
		}
		return true
	})
}
