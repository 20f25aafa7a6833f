// Package bot plays on a relay as any client would, with the game's own AI
// making the choices.
package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
)

// Bot is a player.
type Bot struct {
	Client *client.Client
	Rules  *battle.Rules
	// Profile is the arena's. The ruleset and team rule are the host's to give.
	Profile battle.Profile
	// Rentals are what its team is made from.
	Rentals []battle.Rental
	Seed    int
	// Strength is Skilled when left out.
	Strength protocol.Strength

	team []battle.Creature
	// past is the last match before the bot queued.
	past *client.Match
}

// Join takes a seat in the room or tournament that a code leads to.
func (b *Bot) Join(ctx context.Context, code string) error {
	if _, err := b.Client.Await(ctx, func(s client.State) bool { return s.Status == client.Online }); err != nil {
		return err
	}
	info, err := b.Client.Look(ctx, code)
	if err != nil {
		return err
	}
	if info.Entry.Intent == protocol.Trade {
		return errors.New("that code is for a trade room, and a bot only battles")
	}
	if err := info.Entry.Profile.Rule.Check(); err != nil {
		return err
	}
	if err := b.Rules.CheckHost(b.Profile, info.Entry.Profile); err != nil {
		return err
	}
	profile := b.Profile
	profile.Ruleset, profile.Rule = info.Entry.Profile.Ruleset, info.Entry.Profile.Rule
	b.team = Team(b.Rules, b.Rentals, profile.Rule, b.Seed)
	if info.Entry.Intent == protocol.Tournament {
		return b.Client.Do(ctx, protocol.TourJoin{Code: code, As: protocol.Player, Profile: profile, Party: protocol.PackParty(b.team), Program: true})
	}
	return b.Client.Do(ctx, protocol.RoomJoin{Code: code, As: protocol.Player, Profile: profile, Program: true})
}

// Team gives a team for a rule: the rental that seed picks, adapted to it, or
// with no rentals one made up.
func Team(rules *battle.Rules, rentals []battle.Rental, rule battle.Rule, seed int) []battle.Creature {
	for i := range rentals {
		if team, err := rules.Rent(rentals[(seed+i)%len(rentals)]); err == nil {
			return rules.Adapt(team, rule)
		}
	}
	const usualLevel = 50
	return rules.Adapt(rules.RandomTeam(seed, battle.MaxParty, usualLevel), rule)
}

// Play plays a room's next battle, or a tournament to its end, and returns
// protocol.Win, Lose or Draw. Only a tournament's champion wins it.
func (b *Bot) Play(ctx context.Context) (string, error) {
	if b.Client.State().Tour != nil {
		// A bot has no use for the other matches' traffic.
		if err := b.request(ctx, protocol.TourWatch{Match: -1}); err != nil {
			return "", err
		}
	}
	played := b.past
	for {
		s, err := b.Client.Await(ctx, func(s client.State) bool {
			return s.Status == client.Online && (!s.Inside() || finished(s) || s.NeedsTeam() || mustCheckIn(s) || resting(s) || s.Called() || s.Match != played)
		})
		switch {
		case err != nil:
			return "", err
		case finished(s) && s.Tour.ChampionID == s.You.ID:
			return protocol.Win, nil
		case finished(s):
			return protocol.Lose, nil
		case s.Match != played:
			played = s.Match
			side, playing := played.Side()
			if !playing {
				continue
			}
			outcome, err := b.battle(ctx, played)
			if err != nil {
				return "", err
			}
			if played.Room.Intent == protocol.Battle && outcome.Result != battle.Undecided {
				return outcome.Word(side), nil
			}
		case !s.Inside():
			return "", errors.New("the room or tournament was closed, or the bot was put out")
		case s.NeedsTeam():
			err = b.changeTeam(ctx, s.Tour.Rule)
		case mustCheckIn(s):
			err = b.request(ctx, protocol.TourCheckIn{})
		case resting(s):
			err = b.request(ctx, protocol.TourRest{})
		case s.Tour != nil:
			err = b.request(ctx, protocol.RoomReady{})
		default:
			err = b.request(ctx, protocol.RoomReady{Party: protocol.PackParty(b.team)})
		}
		if err != nil {
			return "", err
		}
	}
}

// changeTeam lets pass a refusal if the rule has changed again meanwhile.
func (b *Bot) changeTeam(ctx context.Context, rule battle.Rule) error {
	b.team = Team(b.Rules, b.Rentals, rule, b.Seed)
	err := b.request(ctx, protocol.TourTeam{Party: protocol.PackParty(b.team)})
	if tour := b.Client.State().Tour; tour == nil || tour.Rule != rule {
		return nil
	}
	return err
}

// Leave gives up the bot's seat, which would otherwise be held for it, and hangs up.
func (b *Bot) Leave() {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	// If this fails the seat is given up anyway, a little later.
	if s := b.Client.State(); s.Tour != nil && !finished(s) {
		_ = b.Client.Do(ctx, protocol.TourLeave{})
	} else if s.Room != nil {
		_ = b.Client.Do(ctx, protocol.RoomLeave{})
	}
	b.Client.Close()
}

func finished(s client.State) bool { return s.Tour != nil && s.Tour.Stage == protocol.Finished }

func mustCheckIn(s client.State) bool {
	entrant, entered := s.Entrant(s.You.ID)
	return entered && s.Tour.Stage == protocol.CheckingIn && !entrant.CheckedIn
}

// resting reports a break that a marathon has given the bot for missing a call.
func resting(s client.State) bool {
	entrant, _ := s.Entrant(s.You.ID)
	return entrant.Resting
}

// request lets pass a failure that the next state will explain.
func (b *Bot) request(ctx context.Context, m wire.Message) error {
	err := b.Client.Do(ctx, m)
	if errors.Is(err, client.Offline) || client.RefusedFor(err, protocol.WrongStage) || client.RefusedFor(err, protocol.TourStarted) {
		return nil
	}
	return err
}

func (b *Bot) battle(ctx context.Context, g *client.Match) (link.Outcome, error) {
	source, err := g.Source(b.Rules)
	if err != nil {
		return link.Outcome{}, err
	}
	g.Introduce(link.Card{Program: true})
	ai := b.Strength.AI(b.Seed)
	for {
		switch status, err := source.Next(ctx); {
		case status.Outcome != nil:
			return *status.Outcome, nil
		case err != nil:
			return link.Outcome{}, err
		case status.Chosen:
		case status.Ordering:
			status.Order(ai.Order(b.Rules, status.View))
		case len(status.Options) > 0:
			source.Choose(status.Step, ai.ChooseFrom(b.Rules, status.View, status.Options))
		}
	}
}

// Name gives the nth name from a list, numbered once the list has run out.
func Name(names []string, n int) string {
	if n < len(names) {
		return names[n]
	}
	return fmt.Sprint(names[n%len(names)], " ", n/len(names)+1)
}
