package world

import (
	"hash/crc32"
	"slices"
	"strconv"

	"linklings/battle"
)

const (
	// guestLook marks a person as the friend whose turn it is.
	guestLook  = "club_guest"
	guestSheet = guestLook + ".sheet"
	// evenLevel is that of every creature in a battle with a guest.
	evenLevel = 50
)

// A LodgeGuest is a friend who comes to the lodges, as this game can show them.
type LodgeGuest struct {
	Name   string
	Outfit Outfit
	Team   []battle.Creature
	Lent   bool // the game has none of their own creatures
	Turn   bool // they are the one who is there

	met int64
}

// guest is the friend whose turn it is, or nil if none comes.
func (c *Club) guest() *Friend {
	var first *Friend
	for i := range c.Friends {
		switch friend := &c.Friends[i]; {
		case !friend.Guest:
		case friend.Met > c.Latest || friend.Met <= c.Turn:
			return friend
		case first == nil:
			first = friend
		}
	}
	return first
}

// passTurn goes to whoever was met at a time, or else last before it.
func (c *Club) passTurn(met int64) {
	if len(c.Friends) > 0 {
		c.Turn, c.Latest = met, c.Friends[0].Met
	}
}

// seeGuestOff gives the next friend their turn, as the player leaves a map that has a guest.
func (g *Adventure) seeGuestOff() {
	friend := g.state.Club.guest()
	if friend != nil && slices.ContainsFunc(g.area.things, func(t *thing) bool { return t.Look == guestLook }) {
		g.state.Club.passTurn(friend.Met - 1)
	}
}

// Guests lists the friends who take turns in the lodges, the latest first.
func (g *Adventure) Guests() []LodgeGuest {
	var all []LodgeGuest
	for i := range g.state.Club.Friends {
		if friend := &g.state.Club.Friends[i]; friend.Guest {
			all = append(all, g.asGuest(friend))
		}
	}
	return all
}

// AskFor makes it a guest's turn.
func (g *Adventure) AskFor(guest LodgeGuest) { g.state.Club.passTurn(guest.met) }

// SendAway keeps a guest from coming until the player next links with them. They still count as a partner.
func (g *Adventure) SendAway(guest LodgeGuest) {
	for i, friend := range g.state.Club.Friends {
		if friend.Met == guest.met {
			g.state.Club.Friends[i] = Friend{ID: friend.ID, Name: friend.Name, Met: friend.Met}
		}
	}
}

func (g *Adventure) asGuest(friend *Friend) LodgeGuest {
	guest := LodgeGuest{Name: friend.Name, Outfit: g.outfitOf(friend), Turn: friend == g.state.Club.guest(), met: friend.Met}
	for _, mate := range friend.Team {
		if c, known := g.rebuild(mate); known {
			guest.Team = append(guest.Team, c)
		}
	}
	if len(guest.Team) == 0 {
		const lent = 3
		guest.Team, guest.Lent = g.rules.RandomTeam(friend.number(), lent, evenLevel), true
	}
	guest.Team = g.evened(guest.Team)
	return guest
}

// number is the same whenever a friend is met, and picks what is not known of them.
func (f *Friend) number() int { return int(crc32.ChecksumIEEE([]byte(f.Name)) >> 1) }

func (g *Adventure) outfitOf(friend *Friend) Outfit {
	look := g.LookOf(&State{Look: friend.Look})
	if friend.ID == "" { // so that those who sent no card can be told apart
		looks := g.Looks()
		look = looks[friend.number()%len(looks)]
	}
	return g.outfit(look, look+".sheet", friend.Worn)
}

// rebuild makes a friend's creature from what this game has. Its learnset stands in
// for the moves that were not shown, and for those that it cannot know here.
func (r *Region) rebuild(mate Teammate) (battle.Creature, bool) {
	c, err := r.rules.NewCreature(mate.Species, mate.Level, mate.DVs)
	if err != nil {
		return c, false
	}
	learnt, legal := c.Moves, r.rules.LegalMoves(c.Species, battle.MaxLevel)
	c.Moves, c.Nickname = nil, mate.Nickname
	for _, move := range mate.Moves {
		if slices.Contains(legal, move) {
			r.rules.Teach(&c, move, battle.MaxMoves)
		}
	}
	wanted := len(mate.Moves)
	if mate.Hidden || wanted == 0 {
		wanted = battle.MaxMoves
	}
	for _, move := range slices.Backward(learnt) {
		if len(c.Moves) < wanted {
			r.rules.Teach(&c, move.ID, battle.MaxMoves)
		}
	}
	if _, known := r.rules.Item(mate.Item); known {
		c.Item = mate.Item
	}
	return c, true
}

// evened copies a team at one level, with no training.
func (r *Region) evened(team []battle.Creature) []battle.Creature {
	team = cloneCreatures(team)
	for i := range team {
		c := &team[i]
		c.Level, c.Exp, c.StatExp = evenLevel, r.rules.ExpAt(c.Species, evenLevel), battle.StatExp{}
		r.rules.Heal(c)
	}
	return team
}

// A visit is a talk with the guest whose turn it is.
type visit struct {
	game  *Adventure
	guest LodgeGuest
}

func (g *Adventure) talkToGuest() {
	friend := g.state.Club.guest()
	if friend == nil {
		return
	}
	v := visit{g, g.asGuest(friend)}
	if v.guest.Outfit.Title != "" {
		v.say("club.guest.titled")
	}
	options, deeds := []string{"club.guest.battle"}, []func(){v.agreeTerms}
	if g.state.Club.Count("guests") > 1 {
		options, deeds = append(options, "club.guest.others"), append(deeds, func() { g.put(Prompt{Kind: GuestBook}, nil) })
	}
	options, deeds = append(options, "club.guest.send_away", "club.guest.later"), append(deeds, v.offerToLeave, func() {})
	question := v.prompt(Choose, "club.guest.hello")
	question.Options = options
	g.put(question, func(n int) { deeds[n]() })
}

func (v visit) prompt(kind PromptKind, key string) Prompt {
	size := min(len(v.guest.Team), len(v.game.state.Party))
	args := []string{"friend", v.guest.Name, "id", v.guest.Outfit.Title, "level", strconv.Itoa(evenLevel), "size", strconv.Itoa(size)}
	return Prompt{Kind: kind, Speaker: "club.guest.name", Key: key, Args: args}
}

func (v visit) say(key string) { v.game.put(v.prompt(Say, key), nil) }

func (v visit) offerToLeave() {
	question := v.prompt(Choose, "club.guest.really_leave")
	question.Irreversible = []bool{true, false}
	v.game.confirm(question, func(yes bool) {
		if yes {
			v.say("club.guest.farewell")
			v.game.fade(fullFade)
			v.game.then(func() { v.game.SendAway(v.guest) })
		}
	})
}

// agreeTerms asks whether teams of unlike sizes are to be cut to one.
func (v visit) agreeTerms() {
	mine, theirs := v.game.evened(v.game.state.Party), v.guest.Team
	if len(mine) == 0 {
		v.game.tell("world.cannot_fight")
		return
	}
	if v.guest.Lent {
		v.say("club.guest.lent")
	}
	if len(mine) == len(theirs) {
		v.say("club.guest.terms")
		v.battle(mine, theirs)
		return
	}
	question := v.prompt(Choose, "club.guest.sizes")
	question.Options = []string{"club.guest.same_number", "club.guest.whole_teams", "club.guest.later"}
	v.game.put(question, func(n int) {
		switch size := min(len(mine), len(theirs)); question.Options[n] {
		case "club.guest.same_number":
			v.battle(mine[:size], theirs[:size])
		case "club.guest.whole_teams":
			v.battle(mine, theirs)
		}
	})
}

func (v visit) battle(mine, theirs []battle.Creature) {
	foe := opponent{
		name: "club.guest.name", nameArgs: []string{"friend", v.guest.Name}, look: v.guest.Outfit.Look, wear: v.guest.Outfit.Wear(),
		music: "battle.link", team: theirs, strength: battle.Skilled,
	}
	v.game.exhibition(foe, mine, func(won bool) {
		if won {
			v.say("club.guest.lost")
		} else {
			v.say("club.guest.won")
		}
	})
}
