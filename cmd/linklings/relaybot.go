package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/battle"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
)

// playOnRelay plays a quick match, or in the room or tournament that --join, or else the invite, names.
func (c *botCommand) playOnRelay(ctx context.Context, content *loader.Content, out io.Writer) (string, error) {
	invite, err := protocol.ParseInvite(c.Relay)
	if err != nil {
		return "", err
	}
	code, ok := protocol.CleanCode(cmp.Or(c.Join, invite.Code))
	switch {
	case !ok && !c.Quick:
		return "", errors.New("give the room's or tournament's six-character code with --join or in the invite, or queue with --quick")
	case c.Quick && content.Cart != nil:
		return "", errors.New("a relay has queues for the editions alone, so --quick cannot take --cart")
	case c.Name != "" && !protocol.ValidName(c.Name):
		return "", errors.New("a name is 3 to 16 letters, digits and punctuation, without < > & or quotes")
	}
	seed := rand.IntN(1000)
	player := newBot(content, invite, cmp.Or(c.Name, fmt.Sprintf("Bot#%03d", seed)), seed)
	defer player.Leave()
	if c.Quick {
		err = player.Queue(ctx)
	} else {
		err = withRemedy(player.Join(ctx, code))
	}
	if err != nil {
		return "", err
	}
	if c.Quick {
		fmt.Fprintln(out, "opponent:", opponent(player.Client.State()))
	}
	return player.Play(ctx)
}

// withRemedy adds to a difference between arenas the flag that would mend it.
func withRemedy(err error) error {
	difference, _ := errors.AsType[battle.Difference](err)
	switch difference.Cause {
	case battle.CartNotInPlay, battle.OtherCart:
		id, _, _ := strings.Cut(difference.Theirs, " ")
		return fmt.Errorf("%s Install that cart, and give --cart %s", worded(err).Error(), id)
	case battle.CartNotWanted:
		return fmt.Errorf("%s Leave out --cart", worded(err).Error())
	case battle.OtherEdition:
		if !slices.Contains(assets.Editions(), difference.Theirs) {
			return battle.Difference{Cause: battle.MissingEdition, Theirs: difference.Theirs}
		}
		return fmt.Errorf("%s Give --game %s", worded(err).Error(), difference.Theirs)
	}
	return err
}

func opponent(s client.State) string {
	for _, seat := range s.Match.Room.Players {
		if seat.Bot {
			return seat.Name + " (the relay's bot)"
		}
	}
	return s.Match.Start.PeerName
}

func newBot(content *loader.Content, invite protocol.Invite, name string, seed int) *bot.Bot {
	return &bot.Bot{
		Client: client.Connect(client.Config{Invite: invite, Name: name}),
		Rules:  content.Rules, Profile: content.Profile(), Rentals: content.Rentals, Seed: seed,
	}
}
