package lan

import (
	"net/netip"
	"slices"
	"strings"

	"linklings/link"
	"linklings/link/wire"
)

// compatibility is how far two games can play together. Each side works it out alone.
type compatibility string

// The levels, worst first.
const (
	// refused allows nothing but settling pending trades.
	refused compatibility = "refused"
	// engineSkew is a minor difference in the rules' version: trades only.
	engineSkew compatibility = "engine_skew"
	// subset is different data: trades of what both have, and rental battles.
	subset compatibility = "subset"
	// rulesetSkew is a different usual ruleset: the guest must accept the host's.
	rulesetSkew compatibility = "ruleset_skew"
	full        compatibility = "full"
)

// Peer is the other player, and what can be done with them.
type Peer struct {
	Name string
	// Partner is the species that leads their party, for show.
	Partner string
	Card    link.Card
	Address netip.AddrPort
	// Transport is "ENet" or "TCP".
	Transport     string
	compatibility compatibility
	// Differences name what lies behind any compatibility but full.
	Differences []*link.Refusal
	// Fingerprint is that of their own game.
	Fingerprint string
	// Contents are those that both can fight on: a borrowed game first, then this
	// player's own, and then the arenas. Their Rentals are the ones that both have.
	Contents []Content
	CanTrade bool
	// LacksGame tells a host that an Offer would be of use, and Borrowed both
	// players that the guest has taken one.
	LacksGame, Borrowed bool
}

func major(version string) string {
	number, _, _ := strings.Cut(version, ".")
	return number
}

func shown(text string) string { return wire.Printable(text, maxShownBytes) }

// compareHellos finds the compatibility. The first difference that it finds decides.
func compareHellos(ours, theirs hello) (compatibility, []*link.Refusal) {
	name := wire.Printable(theirs.Name, maxNameBytes)
	because := func(key, our, their string) []*link.Refusal {
		return []*link.Refusal{{Key: key, Args: []string{"peer", name, "ours", our, "theirs", shown(their)}}}
	}
	switch {
	case major(theirs.EngineVersion) != major(ours.EngineVersion):
		return refused, because("link.differs.engine", ours.EngineVersion, theirs.EngineVersion)
	case theirs.EngineVersion != ours.EngineVersion:
		return engineSkew, because("link.differs.release", ours.EngineVersion, theirs.EngineVersion)
	case theirs.Generation != ours.Generation:
		return subset, append(because("link.differs.edition", ours.Edition, theirs.Edition), compareAdditions(name, ours, theirs)...)
	case theirs.Fingerprint != ours.Fingerprint:
		return subset, append(because("link.differs.data", "", ""), explainData(name, ours, theirs)...)
	case theirs.Ruleset != ours.Ruleset:
		return rulesetSkew, because("link.differs.ruleset", ours.Ruleset, theirs.Ruleset)
	}
	return full, nil
}

// explainData names what lies behind another fingerprint on the same engine.
func explainData(peer string, ours, theirs hello) []*link.Refusal {
	if named := compareAdditions(peer, ours, theirs); len(named) > 0 {
		return named
	}
	key := "link.differs.unmodded"
	if slices.ContainsFunc(ours.Mods, func(m Mod) bool { return m.AffectsLink }) {
		key = "link.differs.mods_alike"
	}
	return []*link.Refusal{{Key: key, Args: []string{"peer", peer}}}
}

// compareAdditions names any difference in the carts, and then those in the mods.
func compareAdditions(peer string, ours, theirs hello) []*link.Refusal {
	our, their, key := ours.Cart, theirs.Cart, ""
	mods := compareMods(peer, ours.Mods, theirs.Mods)
	switch {
	case our.Hash == their.Hash:
		return mods
	case their.Hash == "":
		key = "link.differs.cart_ours"
	case our.Hash == "":
		key = "link.differs.cart_theirs"
	case our.ID != their.ID || our.Version != their.Version:
		key = "link.differs.cart_other"
	default:
		key = "link.differs.cart_altered"
	}
	args := []string{"peer", peer, "ours", our.ID + " " + our.Version, "theirs", shown(their.ID) + " " + shown(their.Version)}
	return append([]*link.Refusal{{Key: key, Args: args}}, mods...)
}

// compareMods names each mod that affects link play and is not the same on both sides.
func compareMods(peer string, ours, theirs []Mod) []*link.Refusal {
	var differences []*link.Refusal
	note := func(key string, our, their Mod, id string) {
		if our.AffectsLink || their.AffectsLink {
			args := []string{"peer", peer, "mod", shown(id), "ours", our.Version, "theirs", shown(their.Version)}
			differences = append(differences, &link.Refusal{Key: key, Args: args})
		}
	}
	for _, our := range ours {
		if i := slices.IndexFunc(theirs, func(m Mod) bool { return m.ID == our.ID }); i < 0 {
			note("link.differs.mod_ours", our, Mod{}, our.ID)
		} else if theirs[i].Version != our.Version {
			note("link.differs.mod_version", our, theirs[i], our.ID)
		}
	}
	for _, their := range theirs {
		if !slices.ContainsFunc(ours, func(m Mod) bool { return m.ID == their.ID }) {
			note("link.differs.mod_theirs", Mod{}, their, their.ID)
		}
	}
	return differences
}

// meet describes the peer that sent a hello.
func (c Config) meet(ours, theirs hello) *Peer {
	peer := &Peer{Name: wire.Printable(theirs.Name, maxNameBytes), Partner: shown(theirs.Partner), Card: theirs.Card, Fingerprint: theirs.Fingerprint}
	peer.compatibility, peer.Differences = compareHellos(ours, theirs)
	peer.CanTrade = peer.compatibility != refused && ours.Key != "" && theirs.Key != ""
	if peer.compatibility == refused || peer.compatibility == engineSkew {
		return peer
	}
	for _, game := range c.contents() {
		if id := game.Profile.Fingerprint; id == theirs.Fingerprint || id == theirs.Borrowed || slices.Contains(theirs.Arenas, id) {
			game.Rentals = game.sharedRentals(ours, theirs)
			peer.Contents = append(peer.Contents, game)
		}
	}
	peer.Borrowed = theirs.Borrowed == ours.Fingerprint || ours.Borrowed != "" && ours.Borrowed == theirs.Fingerprint
	peer.LacksGame = !peer.Borrowed && c.isLackedBy(ours, theirs)
	return peer
}

// isLackedBy tells whether the player has mods, and the peer is not playing the same game with them.
func (c Config) isLackedBy(ours, theirs hello) bool {
	differs := ours.Fingerprint != theirs.Fingerprint || len(c.Content.sharedRentals(ours, theirs)) < len(c.Content.Rentals)
	return slices.ContainsFunc(ours.Mods, func(mod Mod) bool { return mod.AffectsLink && (differs || !slices.Contains(theirs.Mods, mod)) })
}
