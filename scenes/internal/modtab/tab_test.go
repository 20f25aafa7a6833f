package modtab_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"linklings/game"
	"linklings/mods"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

const examples = "../../../mods/examples"

func TestMain(m *testing.M) { drive.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// install puts a mod in a data folder: more of its manifest, then names and contents in turn.
func install(t *testing.T, dir, id, manifest string, files ...string) {
	t.Helper()
	files = append(files, "mod.toml", fmt.Sprintf("id = %q\nname = \"Mod %[1]s\"\nversion = \"1.0.0\"\n%s", id, manifest))
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, "mods", id, files[i])
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(files[i+1]), 0o600))
	}
}

func open(t *testing.T, dir string, options ...drive.Option) *drive.Player {
	p := drive.Start(t, launcher.New, append(options, drive.Dir(dir))...)
	p.Tap(game.NextTab, game.NextTab, game.NextTab)
	p.Until("the mods are read", func() bool { return p.Offers("Sets") && !p.Screen().Busy })
	return p
}

// loads waits until the launcher's own content has these mods, in this order.
func loads(p *drive.Player, ids ...string) {
	p.Until(fmt.Sprint("the mods in use are ", ids), func() bool {
		return !p.Screen().Busy && slices.EqualFunc(p.App.Content.Loaded, ids, func(e *mods.Entry, id string) bool { return e.ID == id })
	})
}

func rivals(t *testing.T) string {
	dir := t.TempDir()
	install(t, dir, "a", "[options.n]\nlabel = \"Spice\"\ndefault = 1\nmax = 5", "data/x.toml", "patch.moves.singe.power = 1")
	install(t, dir, "b", `dependencies = ["lib"]`, "data/x.toml", "patch.moves.singe.power = 2")
	install(t, dir, "lib", "")
	return dir
}

func TestReorderingDecidesWhoWinsAndSurvivesARestart(t *testing.T) {
	dir := rivals(t)
	p := open(t, dir, drive.Pad())
	p.See("Loses moves.singe.power to Mod b.")
	p.Shot("mods-collision")
	p.Press("[a]")
	p.Focus("Place in the order")
	p.Tap(game.Right)
	p.See("Wins moves.singe.power from Mod b.")
	p.Shot("mods-collision-details")
	p.Close()

	p = open(t, dir)
	loads(p, "lib", "b", "a")
	if singe, _ := p.App.Content.Rules.Move("singe"); singe.Power != 1 {
		t.Errorf("singe has power %d", singe.Power)
	}
}

func TestSetsSwitchInOneChoiceAndTravelAsOneFile(t *testing.T) {
	p := open(t, rivals(t))
	save := func(name string) {
		p.Press("Sets")
		p.Fill("Save my setup", name)
		p.Press("Close")
	}
	p.Press("[a]")
	p.Press("Spice")
	p.Tap(game.Back)
	save("Spicy")
	p.Press("[a]")
	p.Press("Spice")
	p.Press("Place in the order")
	p.Press("On in Dawn")
	p.Tap(game.Back)
	loads(p, "lib", "b")
	save("Mild")

	p.Press("Sets")
	p.Press("Spicy")
	loads(p, "a", "lib", "b")
	if got := p.App.Content.Loaded[0].Values["n"]; got != "2" {
		t.Errorf("the option is %s", got)
	}
	p.Press("Sets")
	p.Press("Share a set")
	p.Press("Spicy")
	p.See("linkset")

	friends := t.TempDir()
	install(t, friends, "lib", "")
	friend := open(t, friends)
	friend.Drop(os.DirFS(p.App.Store.ExportDir()))
	friend.See("a 1.0.0 is not installed.")
	friend.See("b 1.0.0 is not installed.")
	if friend.Sees("lib 1.0.0") {
		t.Error("a mod that the friend has is said to be lacking")
	}
}

func TestSafeModeRefusesSwitchesAndKeepsThem(t *testing.T) {
	p := open(t, rivals(t))
	p.Press("More")
	p.Press("Safe mode")
	loads(p)
	p.Press("All off")
	p.See("Turn it off to switch mods.")
	p.Press("Safe mode")
	loads(p, "a", "lib", "b")
	p.Press("All off")
	loads(p)
}

func TestDroppedFilesInstallOnAnyTab(t *testing.T) {
	archive, err := mods.Open(mods.Split(filepath.Join(examples, "fair-play")))
	must(t, err)
	packed, err := archive.Pack()
	must(t, err)
	p := drive.Start(t, launcher.New)
	p.Drop(fstest.MapFS{"Fair Play (1).ZIP": {Data: packed}})
	p.See("Installed Fair Play 1.0.0.")
	p.Drop(fstest.MapFS{"holiday.zip": {Data: []byte("no")}})
	p.See("holiday.zip is not a zip file.")
	p.Tap(game.Back, game.NextTab, game.NextTab, game.NextTab)
	loads(p, "fair-play")

	p.Press("Carts")
	p.Fill("Seal my setup", "Club Night")
	p.See("Installed Club Night 1.0.0.")
	p.Fill("Seal my setup", "club night")
	p.See("Choose another title.")
	p.Tap(game.Back, game.Back)
	p.Press("[fair-play]")
	p.Press("Delete")
	p.Press("Delete")
	p.See("No mods are installed.")
	cart, err := mods.Library{Dir: p.App.Store.Dir()}.Cart("club-night")
	if err != nil || cart.Check() != nil || cart.Shipped()[0].ID != "fair-play" {
		t.Errorf("the cart is %+v, %v", cart, err)
	}
}

func TestDroppedModIsInUseAtOnceOrSaysWhyNot(t *testing.T) {
	manifest := func(id string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("id = '" + id + "'\nname = 'Mod " + id + "'\nversion = '1.0.0'")}
	}
	p := drive.Start(t, launcher.New)
	p.Drop(fstest.MapFS{
		"a/mod.toml": manifest("a"), "a/text/xp/a.toml": {Data: []byte("language.name = 'Pig'")},
		"b/mod.toml": manifest("b"), "b/data/b.toml": {Data: []byte("[patch.moves.sing]")},
	})
	p.See("It does not load yet.")
	p.See("data/b.toml:1")
	if languages := p.App.Content.Languages(); len(languages) != 2 || languages[1].Name != "Pig" {
		t.Errorf("OPTIONS would offer %v", languages)
	}
}

func TestCartDroppedOnThePlayTabIsOfferedAtOnce(t *testing.T) {
	cart, err := os.ReadFile("../../../loader/testdata/first.linkcart")
	must(t, err)
	p := drive.Start(t, launcher.New)
	p.Drop(fstest.MapFS{"first.linkcart": {Data: cart}})
	p.Until("the cart is offered", func() bool { return p.Offers("First") })
}

func TestDeletingAModClosesItsPageAndUnloadsIt(t *testing.T) {
	p := open(t, rivals(t))
	p.Press("[a]")
	p.Press("Delete")
	p.See("Delete ")
	p.Press("Delete")
	loads(p, "lib", "b")
	p.Press("Sets")
}

func TestEveryPageFitsSmallAndLargeWindows(t *testing.T) {
	dir := rivals(t)
	library := mods.Library{Dir: dir}
	for _, name := range []string{"quoit", "wayfarer"} {
		must(t, os.CopyFS(filepath.Join(library.ModsFolder(), name), os.DirFS(filepath.Join(examples, name))))
	}
	cart, err := mods.BuildCart(filepath.Join(examples, "pond-cup"))
	must(t, err)
	must(t, library.InstallCart(cart))
	install(t, dir, "broken", "", "data/x.toml", "[patch.moves.singe]\npwer = 1")
	install(t, dir, "child-of-a-mod-with-a-very-long-name-indeed", `dependencies = ["broken"]`)
	install(t, dir, "dusky", `games = ["dusk"]`)
	install(t, dir, "foe", `conflicts = ["a"]`)
	for _, size := range [][2]int{{640, 480}, {1920, 1080}} {
		p := open(t, dir, drive.Pad(), drive.Window(size[0], size[1]))
		for i, presses := range [][]string{{}, {"[broken]"}, {"[wayfarer]"}, {"Sets"}, {"Carts"}, {"Carts", "[pond-cup]"}, {"More"}, {"Install"}} {
			for _, label := range presses {
				p.Press(label)
			}
			p.Shot(fmt.Sprintf("mods-%d-%d", size[0], i))
			p.Tap(slices.Repeat([]game.Action{game.Back}, len(presses))...)
		}
	}
}

// slowDisk lists its files at once, and opens them only when it is ready.
type slowDisk struct {
	files fs.FS
	ready chan struct{}
}

func (d slowDisk) Open(name string) (fs.File, error) {
	if name != "." {
		<-d.ready
	}
	return d.files.Open(name)
}

func TestQuittingWaitsForAnInstall(t *testing.T) {
	disk := slowDisk{fstest.MapFS{"a/mod.toml": {Data: []byte("id = 'a'\nname = 'A'\nversion = '1.0.0'")}}, make(chan struct{})}
	p := drive.Start(t, launcher.New)
	p.Drop(disk)
	p.App.OnClose(func() { close(disk.ready) })
	p.Close()
	if installed, err := (mods.Library{Dir: p.App.Store.Dir()}).Mods(); err != nil || len(installed) != 1 {
		t.Errorf("%d mods are installed, %v", len(installed), err)
	}
}
