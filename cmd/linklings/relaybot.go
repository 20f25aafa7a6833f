package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
)

// relayBot plays in the room or tournament that code, or else the invite, names.
func relayBot(ctx context.Context, content *loader.Content, inviteText, code string) (string, error) {
	invite, err := protocol.ParseInvite(inviteText)
	if err != nil {
		return "", err
	}
	code, ok := protocol.CleanCode(cmp.Or(code, invite.Code))
	if !ok {
		return "", errors.New("give the room's or tournament's six-character code with --join, or in the invite")
	}
	seed := rand.IntN(1000)
	player := newBot(content, invite, fmt.Sprintf("Bot#%03d", seed), seed)
	defer player.Leave()
	if err := player.Join(ctx, code); err != nil {
		return "", err
	}
	return player.Play(ctx)
}

func newBot(content *loader.Content, invite protocol.Invite, name string, seed int) *bot.Bot {
	return &bot.Bot{
		Client: client.Connect(client.Config{Invite: invite, Name: name}),
		Rules:  content.Rules, Profile: content.Profile(), Rentals: content.Rentals, Seed: seed,
	}
}
