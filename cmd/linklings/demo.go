package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"linklings/battle"
	"linklings/cmd/internal/crash"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
)

type demoCommand struct {
	arenaFlags
	Players int    `default:"8" placeholder:"N" help:"How many bots play: 2 to 256, or to 16 in a round robin."`
	Format  string `default:"single" enum:"single,double,roundrobin,swiss" help:"single, double, roundrobin or swiss."`
}

func (c demoCommand) Run(g *globals) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	g.watchForCrashes(crash.Watch)
	content, err := c.load(g)
	if err != nil {
		return err
	}
	return c.run(ctx, content, os.Stdout)
}

func (c demoCommand) run(ctx context.Context, content *loader.Content, out io.Writer) error {
	if most := bracket.Format(c.Format).MaxEntrants(); c.Players < 2 || c.Players > most {
		return fmt.Errorf("--players must be 2 to %d in this format", most)
	}
	dir, err := os.MkdirTemp("", "linklings-demo")
	if err != nil {
		return err
	}
	defer removeFlat(dir)
	r, err := relay.Open(relay.Config{Dir: dir, Rules: []*battle.Rules{content.Rules}, BotPace: time.Millisecond})
	if err != nil {
		return err
	}
	defer r.Close()
	invite, err := r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	if err != nil {
		return err
	}
	story := demoStory{out: out, words: content.Catalogue(loader.English)}
	story.say("", "online.demo.opening", "n", strconv.Itoa(c.Players), "game", story.words.Text("game.title"), "address", invite.Address(), "format", c.Format)

	organiser := client.Connect(client.Config{Invite: invite, Name: "Organiser"})
	defer organiser.Close()
	if story.state, err = c.hold(ctx, organiser, content, strings.Fields(story.words.Text("online.bots.names"))); err != nil {
		return err
	}
	return story.tell(ctx, organiser)
}

// removeFlat deletes a folder of files, which os.RemoveAll cannot do under Wine 8.
func removeFlat(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(dir, entry.Name()))
	}
	_ = os.Remove(dir)
}

// demoClients is how many bots have a connection of their own. The relay plays
// any others, since each client follows the whole bracket.
const demoClients = 16

// hold runs a tournament of bots, and returns its last state.
func (c demoCommand) hold(ctx context.Context, organiser *client.Client, content *loader.Content, names []string) (client.State, error) {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	state, err := organiser.Await(ctx, func(s client.State) bool { return s.Status == client.Online })
	if err != nil {
		return state, err
	}
	profile := content.Profile()
	profile.Rule = battle.Rule{PartySize: 3, ForceLevel: 50}
	create := protocol.TourCreate{Profile: profile, Playing: new(false), Settings: protocol.Settings{Format: bracket.Format(c.Format)}}
	if err := cmp.Or(organiser.Create(ctx, create, content.Rules), organiser.Do(ctx, protocol.TourWatch{Match: -1})); err != nil {
		return state, err
	}
	for i := demoClients; i < c.Players; i++ {
		party := protocol.PackParty(bot.Team(content.Rules, content.Rentals, profile.Rule, i))
		if err := organiser.Do(ctx, protocol.AddBot{Name: bot.Name(names, i), Party: party}); err != nil {
			return state, err
		}
	}
	for i := range min(c.Players, demoClients) {
		player := newBot(content, state.Relay, bot.Name(names, i), i)
		if err := player.Join(ctx, organiser.State().Codes.Entry); err != nil {
			player.Client.Close()
			return state, err
		}
		playing.Go(func() {
			defer player.Client.Close()
			if _, err := player.Play(ctx); err != nil {
				fail(err)
			}
		})
	}
	if err := organiser.Do(ctx, protocol.TourStart{}); err != nil {
		return state, err
	}
	state, err = organiser.Await(ctx, func(s client.State) bool { return s.Tour != nil && s.Tour.Stage == protocol.Finished })
	return state, cmp.Or(context.Cause(ctx), err)
}
