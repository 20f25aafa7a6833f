package club

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/drive"
)

const examples = "../../../mods/examples/"

func libraryWith(t *testing.T, names ...string) mods.Library {
	library := mods.Library{Dir: t.TempDir()}
	for _, name := range names {
		archive, err := mods.Open(mods.Split(examples + name))
		must(t, err)
		must(t, library.Install(archive))
	}
	return library
}

// linkUp takes two players from the LINK tab to a link.
func linkUp(host, guest member) {
	host.Press("Host or join a link")
	guest.Press("Host or join a link")
	host.Press("Host a link")
	guest.Press("Ann")
	host.Press("Accept")
	guest.See("Linked with")
}

func (m member) hasNoMods(t *testing.T) {
	t.Helper()
	if installed, _ := (mods.Library{Dir: m.App.Store.Dir()}).Mods(); len(installed) > 0 {
		t.Fatalf("%s is installed", installed[0].ID)
	}
}

func TestAGuestGetsTheHostsCartAndBattlesOnItAndCanRejoin(t *testing.T) {
	port, library := freePort(t), libraryWith(t)
	cart, err := mods.BuildCart(examples + "pond-cup")
	must(t, err)
	must(t, library.InstallCart(cart))
	ann, bo := launch(t, "Ann", port, drive.Dir(library.Dir)), launch(t, "Bob", port, drive.Pad(), drive.Window(640, 480))
	drive.Together(ann.Player, bo.Player)
	ann.Press("Edition")
	ann.Press("Cart")
	ann.See("Pond Cup")
	ann.Shot("offer-tab")
	linkUp(ann, bo)
	ann.See("Offer your cart to Bob")
	ann.Shot("offer-host")
	ann.Press("Offer your cart to Bob")
	bo.See("Get it")
	bo.Shot("offer-cart")
	ann.Shot("offer-waiting")
	bo.Press("Get it")
	ann.See("Bob now has your game")
	bo.See("You now have Ann's game")
	bo.Shot("offer-borrowed")
	if got, err := (mods.Library{Dir: bo.App.Store.Dir()}).Cart(cart.ID); err != nil || got.Hash != cart.Hash {
		t.Fatalf("the guest's cart: %v", err)
	}
	ann.Press("Battle")
	ann.Press("Clock")
	ann.Press("Clock")
	ann.See("Off")
	ann.Press("Challenge")
	ann.Press("Pond Life")
	bo.See("Ann's game")
	bo.Press("Accept")
	bo.Press("Pond Life")
	bo.See("FIGHT")
	bo.See("Quoit")

	// A copy of the folder, taken now, is what a crash would leave.
	crashed := t.TempDir()
	for _, folder := range []string{"matches", "carts"} {
		must(t, os.CopyFS(filepath.Join(crashed, folder), os.DirFS(filepath.Join(bo.App.Store.Dir(), folder))))
	}
	again := launch(t, "Bob", port, drive.Dir(crashed))
	again.Press("Host or join a link")
	again.Press("Rejoin")
	again.Until("the battle is back", again.InBattle)
}

func TestModsComeOnlyWithConsentAndStayOff(t *testing.T) {
	port := freePort(t)
	ann := launch(t, "Ann", port, drive.Dir(libraryWith(t, "quoit", "wayfarer").Dir))
	bo := launch(t, "Bob", port, drive.Window(640, 480))
	drive.Together(ann.Player, bo.Player)
	linkUp(ann, bo)
	ann.Press("Offer your mods to Bob")
	bo.See("Wayfarer: Its script may change wild encounters.")
	bo.Shot("offer-mods")
	bo.See("Quoit")
	bo.Focus("Switch on afterwards")
	bo.See("These stay off until you switch them on")
	bo.Press("Cancel")
	ann.See("Bob did not take what you offered.")

	ann.Press("Offer your mods to Bob")
	bo.Press("See what it takes")
	bo.See("Install this")
	ann.Press("Take it back")
	bo.See("Ann took back the offer.")
	bo.hasNoMods(t)

	ann.Press("Offer your mods to Bob")
	bo.Press("See what it takes")
	bo.Press("Get it")
	ann.See("Bob now has your game")
	own, err := loader.Normal(bo.App.Store.Dir(), "dawn", loader.Choices{Settings: bo.App.Options.Mods})
	must(t, err)
	if len(own.Mods) != 2 || len(own.Loaded) != 0 {
		t.Fatalf("%d mods are installed, and %d on", len(own.Mods), len(own.Loaded))
	}

	bo.Press("← Back")
	bo.Press("Leave")
	bo.Press("Ann")
	ann.Press("Accept")
	ann.Press("Offer your mods to Bob")
	bo.See("You already have all that Ann plays with")
	bo.Press("Switch on afterwards")
	bo.Press("Use it")
	ann.See("Bob now has your game")
	own, err = loader.Normal(bo.App.Store.Dir(), "dawn", loader.Choices{Settings: bo.App.Options.Mods})
	must(t, err)
	if len(own.Loaded) != 2 {
		t.Errorf("%d mods are on", len(own.Loaded))
	}
}

func TestFilesThatAreNotTheHostsGameAreNotKept(t *testing.T) {
	port, dir := freePort(t), t.TempDir()
	source := filepath.Join(dir, "mods", "fair-play")
	must(t, os.CopyFS(source, os.DirFS(examples+"fair-play")))
	ann, bo := launch(t, "Ann", port, drive.Dir(dir)), launch(t, "Bob", port)
	drive.Together(ann.Player, bo.Player)
	linkUp(ann, bo)
	must(t, os.RemoveAll(filepath.Join(source, "data")))
	ann.Press("Offer your mods to Bob")
	bo.Press("Get it")
	bo.See("These files do not make the game that Ann is playing")
	ann.See("Sending")
	ann.Shot("offer-sending")
	bo.hasNoMods(t)
}
