package club

import (
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/trade"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// town stands for the overworld, from which the club opens.
type town struct{ club *club }

func (*town) Surface() game.Surface { return game.Stage }

func (s *town) Run(f *game.Frame) {
	if f.Button(game.Rect(0, 0, 80, 20), "LINK", true) {
		open(f, &club{app: s.club.app, seat: s.club.seat, ports: s.club.ports})
	}
}

// dresser puts a scene in an edition's skin.
type dresser struct{ town *town }

func (dresser) Surface() game.Surface { return game.Desk }

func (d dresser) Run(f *game.Frame) {
	f.PushSkinned(d.town, game.NewSkin(d.town.club.app.Localise(d.town.club.seat.Content)))
}

// member is a player who has walked into the club.
type member struct {
	*drive.Player
	trade.Seat
}

// freePort is below the ports that the system hands out, one of which another
// test could be given before the host binds it.
func freePort(t *testing.T) uint16 {
	for range 100 {
		port := 20000 + rand.IntN(10000)
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
		if err == nil {
			must(t, socket.Close())
			return uint16(port)
		}
	}
	t.Fatal("no port is free")
	return 0
}

func edition(t *testing.T, name string) *loader.Content {
	content, err := loader.Edition(name)
	must(t, err)
	return content
}

func arrive(t *testing.T, name string, content *loader.Content, discovery uint16, species []string, options ...drive.Option) member {
	state := world.State{Name: name, Look: "rook", Trainer: 100 * len(name)}
	for i, id := range species {
		c, err := content.Rules.NewCreature(id, 12+i, battle.DVs{Atk: 9, Def: 9, Spe: 9, Spc: 9})
		must(t, err)
		c.ID, c.Trainer, c.TrainerID = fmt.Sprint(name, i), name, state.Trainer
		state.Add(c)
	}
	m := member{Seat: trade.Seat{Content: content}}
	m.Player = drive.Start(t, func(a *app.App) game.Scene {
		var err error
		m.Slot, err = a.Store.NewSlot(saves.Shelf{Edition: content.Edition}, 1, state)
		must(t, err)
		t.Cleanup(m.Slot.Close)
		return dresser{&town{&club{app: a, seat: m.Seat, ports: ports{discovery: discovery}}}}
	}, options...)
	m.Press("LINK")
	return m
}

// stored is the member's save as a new start of the game would find it.
func (m member) stored(t *testing.T) *world.State {
	slots, err := m.App.Store.Slots(m.Slot.Save.Shelf)
	must(t, err)
	return &slots[0].Save.State
}

func (m member) hostAddress() string {
	m.Press("Host a link")
	m.See("Waiting for a guest")
	m.Press("127.0.0.1")
	return m.Clipboard
}

func meet(host, guest member) {
	drive.Together(host.Player, guest.Player)
	host.Press("Host a link")
	guest.Press(host.Slot.Save.State.Name)
	host.Press("Accept")
	host.See("Linked with")
	guest.See("Linked with")
}

// fightOut takes each player through their battle at their own pace, since the
// result leaves the screen by itself while the other is still playing.
func fightOut(players ...member) {
	entered := make([]bool, len(players))
	players[0].Until("the end of the battle", func() bool {
		over := true
		for i, p := range players {
			entered[i] = entered[i] || p.InBattle()
			if p.InBattle() && p.Offers("Continue") {
				p.Press("Continue")
			}
			p.Fight()
			over = over && entered[i] && !p.InBattle()
		}
		return over
	})
}

func TestTwoCopiesMeetAndFight(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann := arrive(t, "Ann", dawn, port, []string{"kindlet", "zipwit"})
	bo := arrive(t, "Bo", dawn, port, []string{"sploop"}, drive.Pad(), drive.Window(640, 480))
	drive.Together(ann.Player, bo.Player)
	ann.Shot("club-front")
	ann.Press("Host a link")
	ann.See("Waiting for a guest")
	ann.Shot("club-hosting")
	bo.See("Dawn · 127.0.0.1")
	bo.Shot("club-found")
	bo.Press("Ann")
	ann.See("Bo wants to link")
	ann.Shot("club-knock")
	ann.Press("Accept")
	ann.Press("Battle")
	ann.Shot("club-terms-usual")
	ann.Press("Teams")
	ann.Press("Set all levels to")
	ann.Shot("club-terms")
	ann.Press("Challenge")
	ann.Shot("club-team")
	ann.Press("My party")
	bo.See("Ann challenges you")
	bo.Shot("club-challenged")
	bo.Press("Accept")
	bo.Press("My party")
	fightOut(ann, bo)
	ann.See("the last battle")
	bo.See("the last battle")
	ann.Shot("club-after")
	if ann.Sees("You won") != bo.Sees("You lost") {
		t.Error("the two saw different results")
	}

	bo.Shot("club-after-guest")
	bo.Press("Ask for a rematch")
	bo.See("You have asked")
	ann.See("Bo would like a rematch.")
	ann.Shot("club-rematch")
	ann.Press("Rematch")
	bo.Press("Accept with the same team")
	bo.Press("MENU")
	bo.Press("Forfeit")
	bo.Press("Forfeit")
	fightOut(ann, bo)
	ann.See("You won")
	bo.Tap(game.Back)
	bo.Press("Leave")
	ann.See("Bo has left.")
	for _, m := range []member{ann, bo} {
		if replays, err := m.App.Store.Replays(); len(replays) != 2 || m.Slot.Save.State.Party[0].Level != 12 {
			t.Errorf("%d replays (%v), level %d", len(replays), err, m.Slot.Save.State.Party[0].Level)
		}
	}
	ann.wantFriend(t, bo, "battles", 2, "sploop")
	bo.wantFriend(t, ann, "battles", 2, "kindlet")
}

// wantFriend checks a counter of the stored save, and that its one friend is led by a species.
func (m member) wantFriend(t *testing.T, other member, counter string, count int, lead string) {
	t.Helper()
	club, want := m.stored(t).Club, other.Slot.Save
	if club.Count(counter) != count || len(club.Friends) != 1 {
		t.Fatalf("the club has %+v", club)
	}
	if got := club.Friends[0]; got.ID != want.CardID() || got.Name != want.State.Name || got.Look != want.State.Look || got.Team[0].Species != lead {
		t.Errorf("the friend is %+v", got)
	}
}

// evolvesByTrade finds a species that both editions have and that trading evolves.
func evolvesByTrade(t *testing.T) (from, into string) {
	dusk := edition(t, "dusk").Rules
	for _, species := range edition(t, "dawn").Rules.Dataset().Species {
		if into, ok := dusk.EvolvesByTrade(battle.Creature{Species: species.ID}); ok {
			return species.ID, into
		}
	}
	t.Fatal("no species evolves by trade")
	return "", ""
}

func (m member) speciesName(id string) string {
	return m.Content.Catalogue(loader.English).Text("species." + id)
}

func tradeOnce(host, guest member, gives [2]string) {
	host.See("Choose a creature")
	host.Press(host.speciesName(gives[0]))
	guest.See("Choose yours")
	guest.Press(guest.speciesName(gives[1]))
	host.See("First trainer")
	host.Press("Trade")
	guest.See("First trainer")
	guest.Press("Trade")
}

func (m member) watchJourney() {
	m.See("Take good care") // which stays, while what comes before may pass as the other player is waited for
	m.Until("the table again", func() bool { m.Tap(game.Back); return m.Sees("Trading with") })
}

func TestF5F6EditionsTradeAndFightWithRentals(t *testing.T) {
	from, into := evolvesByTrade(t)
	dusk, port := edition(t, "dusk"), freePort(t)
	ann := arrive(t, "Ann", edition(t, "dawn"), port, []string{from, "kindlet"})
	bo := arrive(t, "Bo", dusk, port, []string{"sploop", "frondle"}, drive.Window(640, 480))
	item := dusk.Rules.Dataset().Items[0].ID
	bo.Slot.Save.State.Party[0].Item, bo.Slot.Save.State.Party[0].Friendship = item, 200
	meet(ann, bo)
	ann.See("Bo plays Dusk and you play Dawn")
	ann.Press("Trade")
	bo.See("Ann wants to trade")
	bo.Shot("club-trade-offered")
	bo.Press("Accept")
	ann.See("Choose a creature")
	ann.Press(ann.speciesName(from))
	bo.See("Ann offers")
	ann.Shot("trade-offered")
	bo.Shot("trade-picking")
	bo.Press(bo.speciesName("sploop"))
	ann.See("First trainer: Bo (200)")
	ann.Shot("trade-confirm")
	bo.Shot("trade-confirm-small")
	ann.Press("Trade")
	bo.Press("Trade")
	ann.Until("the journey", func() bool { return ann.Sees("Farewell") || ann.Sees("Bo sent") })
	ann.Shot("trade-farewell")
	ann.Tick(200)
	ann.Shot("trade-crossing")
	bo.See("Ann sent")
	bo.Tap(game.Confirm)
	bo.See("became " + bo.speciesName(into))
	bo.Tick(45)
	bo.Shot("trade-evolved")
	if got := ann.stored(t).Party[0]; got.ID != "Bo0" || got.Trainer != "Bo" || got.TrainerID != 200 || got.Item != item || got.Friendship != 200 {
		t.Errorf("Ann has %+v", got)
	}
	if got := bo.stored(t); got.Party[0].Species != into || got.Party[0].Trainer != "Ann" || !got.Caught[into] {
		t.Errorf("Bo has %+v", got.Party[0])
	}
	ann.wantFriend(t, bo, "trades", 1, into)
	bo.wantFriend(t, ann, "trades", 1, "sploop")
	ann.Tap(game.Confirm)
	bo.Tap(game.Confirm)

	tradeOnce(ann, bo, [2]string{"sploop", "frondle"})
	ann.watchJourney()
	bo.watchJourney()
	if got := bo.stored(t).Party[1]; got.ID != "Bo0" || got.Item != item || got.Friendship != 200 {
		t.Errorf("back in dusk it is %+v", got)
	}
	ann.Tap(game.Back)
	bo.Press("OK")

	ann.Press("Battle")
	ann.Press("Game")
	ann.See("Dusk, no mods")
	ann.Press("Team size")
	ann.Press("Challenge")
	rental := dusk.Catalogue(loader.English).Text("rental." + dusk.Rentals[0].ID)
	ann.Press(rental)
	ann.Press("Done")
	bo.Press("Accept")
	bo.Press(rental)
	bo.Press("Done")
	fightOut(ann, bo)
	bo.See("the last battle")
}

func TestF8AddressIsTypedOnAPadAndAMistakeIsKept(t *testing.T) {
	dawn := edition(t, "dawn")
	ann := arrive(t, "Ann", dawn, freePort(t), []string{"kindlet"})
	bo := arrive(t, "Bo", dawn, freePort(t), []string{"sploop"}, drive.Pad())
	drive.Together(ann.Player, bo.Player)
	address := ann.hostAddress()
	wrong := strings.Replace(address, "127.0", "127.000", 1)
	bo.Fill("Type an address", wrong)
	bo.See("is not an address")
	bo.Shot("club-address")
	if got := bo.Screen().Typed; got != wrong {
		t.Fatalf("left for editing: %q", got)
	}
	bo.Type(address)
	ann.Press("Decline")
	bo.See("The host declined.")
}

func TestBugInTheClubUnwindsToTheTown(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	written := ann.Slot.Save.Written
	ann.Screen().Top.(*visit).status.Peer.Differences = append(ann.Screen().Top.(*visit).status.Peer.Differences, nil)
	ann.See("Something broke in the game")
	ann.Press("OK")
	ann.See("LINK")
	bo.See("Ann has left.")
	if ann.Slot.Save.Written != written || ann.stored(t).Party[0].ID != "Ann0" {
		t.Error("the save was touched")
	}
}

func TestGuestAcceptsTheHostsRuleset(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	modern := drive.Options(func(o *saves.Options) { o.SetRuleset("dawn", "modern_clean") })
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}, modern), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	bo.See("Ann usually plays")
	ann.Press("Battle")
	ann.Press("Teams")
	ann.Press("Challenge")
	ann.Press("My party")
	bo.See("That is not your usual ruleset")
	bo.Shot("club-ruleset")
	bo.Press("Accept")
	bo.Press("My party")
	bo.See("FIGHT")
	bo.Close()
	replays, err := bo.App.Store.Replays()
	must(t, err)
	if replay, err := bo.App.Store.Replay(replays[0]); err != nil || replay.Profile.Ruleset != "modern_clean" || replay.Result != battle.Side0Wins {
		t.Fatalf("after the guest closed its game: %+v, %v", replay, err)
	}
}

func TestBannerFollowsATrade(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	ann.Press("Trade")
	bo.Press("Accept")
	tradeOnce(ann, bo, [2]string{"kindlet", "sploop"})
	ann.watchJourney()
	ann.Press("← Back")
	ann.See("Linked with")
	if v := ann.Screen().Top.(*visit); v.club.player.species != "sploop" || v.peerTrainer().species != "kindlet" {
		t.Errorf("%+v and %+v", v.club.player, v.peerTrainer())
	}
}

func TestRejoinComesFirstAndCanBeGivenUp(t *testing.T) {
	ann := arrive(t, "Ann", edition(t, "dawn"), freePort(t), []string{"kindlet"})
	keeper := ann.Screen().Top.(*club).keeper()
	ann.Press("← Back")
	must(t, keeper.Keep([]byte(`{"host":"127.0.0.1:7777","secret":"s","setup":{"names":["Bo","Ann"]}}`)))
	ann.Press("LINK")
	ann.See("You were in a battle with Bo.")
	if ann.Tick(2); !slices.ContainsFunc(ann.Screen().Controls, func(c game.ShownControl) bool { return c.Focused && c.Label == "Rejoin" }) {
		t.Error("the focus is not on Rejoin")
	}
	ann.Press("Give it up")
	if kept, err := keeper.Kept(); len(kept) > 0 || err != nil || ann.Offers("Rejoin") {
		t.Errorf("still kept: %q, %v", kept, err)
	}
}
