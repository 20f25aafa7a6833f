package overworld_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
	"linklings/scenes/internal/pilot"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newGame starts a new adventure from the launcher, with a fixed seed.
func newGame(t *testing.T, edition string, options ...drive.Option) (*hands, *pilot.Pilot) {
	t.Helper()
	options = append(options, drive.Options(func(o *saves.Options) { o.Edition = edition }), drive.Window(960, 540))
	p := drive.Start(t, launcher.New, options...)
	p.Press(p.T("play.new_game"))
	p.Type("Wren")
	p.Press(p.T("play.look", "n", "1"))
	p.Press(p.T("difficulty.begin"))
	h, player := takeOver(p)
	must(t, h.scene.Resume(world.State{Name: h.Adventure().State().Name}, 1))
	return h, player
}

// inYard starts in the test mod's map, with a level 15 starter.
func inYard(t *testing.T, edition string) (h *hands, p *pilot.Pilot, modDir string) {
	t.Helper()
	dir := t.TempDir()
	modDir = filepath.Join(dir, "mods", "yard")
	must(t, os.CopyFS(modDir, os.DirFS("testdata/yard")))
	h, p = newGame(t, edition, drive.Dir(dir), drive.Pad())
	must(t, p.Settle())
	if at := h.Adventure().State().Place; at.Map != "yard" {
		h.Fatalf("began at %v", at)
	}
	return h, p, modDir
}

// approach walks up to a thing and presses A, leaving what follows unanswered.
func approach(t *testing.T, h *hands, p *pilot.Pilot, place string) {
	t.Helper()
	legs, ok := h.Adventure().Route(place)
	if !ok {
		t.Fatalf("no way to %s", place)
	}
	for _, leg := range legs {
		must(t, p.Settle())
		p.Walk(leg)
	}
	h.Player.Tick(20)
}

func TestShopBuysAndSells(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	approach(t, h, p, "yard.clerk")
	h.Shot("world-shop")
	h.Press("Golden Tonic")
	h.See(h.T("world.refused.too_dear"))
	h.Press("Twine Ring")
	h.Tap(game.Right, game.Right)
	h.Shot("world-shop-count")
	h.Press("Buy for 450")
	h.Tap(game.Right)
	if h.Offers("Yard Pass") {
		t.Error("the shop would buy a keepsake")
	}
	h.Press("Tonic")
	h.Press("Sell for 100")
	h.closeMenus()
	if state.Money != 1150 || state.Bag["twine_ring"] != 3 || state.Bag["tonic"] != 1 {
		t.Errorf("left with %d coins and %v", state.Money, state.Bag)
	}
}

func species(s *world.State, box int) (ids []string) {
	for _, c := range s.Box(box) {
		ids = append(ids, c.Species)
	}
	return ids
}

func TestPartyAndBoxesRearrange(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	approach(t, h, p, "yard.giver")
	must(t, p.Settle())
	state.Party[2].HP, state.Party[3].HP, state.Party[3].Status = 0, 4, "psn"

	h.Tap(game.Menu)
	h.Shot("world-menu")
	h.Press("PARTY")
	h.Shot("world-party")
	h.Press("1 Kindlet")
	h.Press("Summary")
	for _, tab := range []string{"stats", "moves", "notes"} {
		h.Shot("world-summary-" + tab)
		h.Tap(game.Right)
	}
	h.Tap(game.Down)
	h.See("Zipwit")
	h.Tap(game.Back)
	h.Press("1 Kindlet")
	h.Press("Change places")
	h.Press("2 Zipwit")
	h.Tap(game.Back)
	h.Press("CATALOGUE")
	h.See(h.T("about.species.frondle")[:20])
	h.Shot("world-catalogue")
	h.closeMenus()

	approach(t, h, p, "yard.boxes")
	h.Press("box 1")
	h.Press("Take along")
	h.See(h.T("world.refused.party_full"))
	h.Press("party 3")
	h.Press("Leave in this box")
	h.Press("box 1")
	h.Press("Move")
	h.Focus("party 1")
	h.Shot("world-boxes")
	h.Press("party 1")
	h.Press("box 2")
	h.Press("Release")
	h.Press("Release")
	h.closeMenus()
	if party, box := species(state, world.InParty), species(state, 0); !slices.Equal(box, []string{"zipwit"}) ||
		!slices.Equal(party, []string{"frondle", "kindlet", "spoolip", "inchoop", "sploop"}) {
		t.Errorf("party %v, box %v", party, box)
	}
}

func TestACreatureInAnUnsettledTradeIsNotReleased(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	promised := state.Party[0]
	promised.ID = "promised"
	state.Party = append(state.Party, promised)
	must(t, h.scene.Journal().Promise("trade", "host", promised, state.Party[0]))
	approach(t, h, p, "yard.boxes")
	h.Press("party 2")
	h.Press("Release")
	h.Press("Release")
	if h.See(h.T("world.refused.in_trade")); len(state.Party) != 2 {
		t.Errorf("%d are left in the party", len(state.Party))
	}
}

func TestGrowingTeachesAndEvolves(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	h.menu("world.menu.bag")
	h.Shot("world-bag")
	h.Press("Tonic")
	h.See("No use")
	h.closeMenus()

	h.shots = map[world.PromptKind]string{world.Evolve: "world-evolve"}
	for range 3 {
		h.Use("honey_drop", 0)
		must(t, p.Settle())
	}
	c := &state.Party[0]
	if c.Species != "cindercoil" || c.Level != 18 || !state.Caught["cindercoil"] {
		t.Fatalf("grew into %+v", *c)
	}
	approach(t, h, p, "yard.tutor")
	h.Press("1 Cindercoil")
	h.See("remember?")
	wanted := h.Adventure().Prompt().Options[0]
	h.Press(h.T("move." + wanted))
	h.Answer(0)
	h.See("Forget which")
	h.Shot("world-forget")
	h.Answer(1)
	must(t, p.Settle())
	if c.Moves[1].ID != wanted {
		t.Errorf("knows %v, want %s second", c.Moves, wanted)
	}
}

func TestFieldAbilitiesNightAndTravel(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	for _, place := range []string{"yard.parcel", "yard.lake"} {
		approach(t, h, p, place)
		must(t, p.Settle())
	}
	if state.Bag["tonic"] != 3 || state.Place.X != 18 {
		t.Fatalf("at %v with %v", state.Place, state.Bag)
	}
	day := h.Shot("world-raft")
	state.Ticks += int64(h.Adventure().Data().Start.DayMinutes) * 60 * world.TicksPerSecond * 7 / 10
	h.Player.Tick(1)
	if night := h.Shot("world-night"); brightness(night) > brightness(day)*3/4 {
		t.Errorf("night is as bright as %d to the day's %d", brightness(night), brightness(day))
	}
	h.menu("world.menu.map")
	h.Shot("world-chart")
	h.Press("The Yard")
	must(t, p.Settle())
	if state.Place.X != 9 {
		t.Errorf("travelled to %v", state.Place)
	}
	h.shots = map[world.PromptKind]string{world.Credits: "world-credits"}
	approach(t, h, p, "yard.ender")
	h.Player.Tick(300)
	must(t, p.Settle())
}

func brightness(img *image.RGBA) (sum int) {
	for i := 1; i < len(img.Pix); i += 4 {
		sum += int(img.Pix[i])
	}
	return sum
}

func TestReloadKeepsThePlayerInPlace(t *testing.T) {
	h, p, modDir := inYard(t, "dawn")
	approach(t, h, p, "yard.parcel")
	must(t, p.Settle())
	before := h.Adventure().State().Place
	extra := filepath.Join(modDir, "data", "z.toml")
	must(t, os.WriteFile(extra, []byte("[patch.maps.yard.things.new]\nat = '99,0'\n"), 0o600))
	h.Tap(game.Reload)
	h.See("z.toml")
	h.closeMenus()

	must(t, os.WriteFile(extra, []byte("[patch.maps.yard.things.new]\nat = '0,0'\n"), 0o600))
	h.Tap(game.Reload)
	h.See(h.T("mods.reloaded"))
	if _, ok := h.Adventure().Route("yard.new"); !ok || h.Adventure().State().Place != before {
		t.Errorf("new thing found: %v; at %v, was at %v", ok, h.Adventure().State().Place, before)
	}
}

func TestLinkClubOpensFromTheMenuAndTheUsher(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	inClub := func() bool { return strings.HasPrefix(fmt.Sprintf("%T", h.Screen().Top), "*club.") }
	h.menu("world.menu.link")
	h.Until("the club is open", inClub)
	h.closeMenus()
	approach(t, h, p, "yard.usher")
	h.Until("the club is open", inClub)
	h.closeMenus()
	h.Until("the player can walk on", h.Adventure().Free)
}
