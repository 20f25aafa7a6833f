package modtab_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"linklings/game"
	"linklings/mods"
	"linklings/mods/index"
	"linklings/scenes/internal/drive"
)

// site is a web server with an index, which notes what it is asked for.
type site struct {
	t               *testing.T
	folder, address string

	mu     sync.Mutex
	asked  []string
	stalls string // the file of which only half is ever sent
}

func newSite(t *testing.T) *site {
	s := &site{t: t, folder: t.TempDir()}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.address = server.URL
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := filepath.Base(r.URL.Path)
	s.mu.Lock()
	s.asked = append(s.asked, name)
	stalls := name == s.stalls
	s.mu.Unlock()
	data, _ := os.ReadFile(filepath.Join(s.folder, name)) // the game refuses an empty answer
	if !stalls {
		_, _ = w.Write(data)
		return
	}
	_, _ = w.Write(data[:len(data)/2])
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
}

func (s *site) stall(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stalls = name
}

func (s *site) requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

func (s *site) wasAsked(want ...string) {
	s.t.Helper()
	if got := s.requests(); !slices.Equal(got, want) {
		s.t.Fatalf("the server was asked for %q, not %q", got, want)
	}
}

// publish adds a version of a mod, whose data may be empty.
func (s *site) publish(id, version, manifest, data string) {
	source := filepath.Join(s.folder, id)
	must(s.t, os.MkdirAll(filepath.Join(source, "data"), 0o755))
	manifest = fmt.Sprintf("id = %q\nname = \"Mod %[1]s\"\nversion = %q\nauthor = \"Ann\"\n%s", id, version, manifest)
	must(s.t, os.WriteFile(filepath.Join(source, "mod.toml"), []byte(manifest), 0o600))
	must(s.t, os.WriteFile(filepath.Join(source, "data", "x.toml"), []byte(data), 0o600))
	_, err := index.Build(s.folder, "The club's mods")
	must(s.t, err)
}

// player has added the site's index, and installed some of its files.
func (s *site) player(files ...string) string {
	library := mods.Library{Dir: s.t.TempDir()}
	must(s.t, library.SetIndexes([]string{s.address + "/index.json"}))
	for _, name := range files {
		archive, err := mods.Open(os.DirFS(s.folder), name)
		must(s.t, err)
		must(s.t, library.Install(archive))
	}
	return library.Dir
}

func browse(p *drive.Player) {
	p.Press("Browse")
	p.Press("127.0.0.1")
	p.See("The club's mods")
}

func backToTab(p *drive.Player) {
	p.Press("← Back")
	p.See("Nothing is fetched until")
	p.Press("← Back")
}

func hasVersions(t *testing.T, p *drive.Player, want string) {
	t.Helper()
	installed, err := mods.Library{Dir: p.App.Store.Dir()}.Mods()
	must(t, err)
	var got []string
	for _, mod := range installed {
		got = append(got, mod.ID+" "+mod.Version)
	}
	if left, _ := filepath.Glob(filepath.Join(p.App.Store.Dir(), ".incoming-*")); strings.Join(append(got, left...), ", ") != want {
		t.Fatalf("the library has %q and %q, not %q", got, left, want)
	}
}

func TestAnIndexIsAddedAndInstallsWithDependenciesOnlyWhenAsked(t *testing.T) {
	s := newSite(t)
	for _, example := range []string{"quoit", "fair-play", "wayfarer", "pond-cup"} {
		must(t, os.CopyFS(filepath.Join(s.folder, example), os.DirFS(filepath.Join(examples, example))))
	}
	s.publish("lib", "1.0.0", "", "")
	s.publish("lib", "2.0.0", "", "")
	s.publish("app", "1.0.0", "description = \"{edition.dawn} <b>stays text</b>\"\ndependencies = [\"lib@^1\"]", "")
	s.publish("solo", "1.0.0", "language = true", "")
	dir := t.TempDir()
	p := open(t, dir)
	p.Press("Browse")
	p.Fill("Add an index", s.address)
	p.See("{edition.dawn} <b>stays text</b>")
	p.Press("← Back")
	p.See("127.0.0.1")
	p.Shot("index-list")
	p.Close()

	p = open(t, dir, drive.Pad(), drive.Window(640, 480))
	p.Shot("index-tab")
	s.wasAsked("index.json")
	browse(p)
	p.Shot("index-page")
	p.Press("[app]")
	p.See("These stay off until you switch them on: Mod lib, Mod app.")
	p.Shot("index-consent")
	s.wasAsked("index.json", "index.json")
	p.Press("Install")
	p.See("Installed Mod app 1.0.0.")
	s.wasAsked("index.json", "index.json", "lib-1.0.0.zip", "app-1.0.0.zip")

	p.Press("[solo]")
	p.See("even while it is off")
	p.Press("Switch on afterwards")
	p.Press("Install")
	p.See("Installed Mod solo")
	p.Fill("Search", "pond cup")
	p.Press("[pond-cup]")
	p.Press("Install")
	p.See("Installed Pond Cup")
	if p.Offers("[solo]") {
		t.Error("the search left out nothing")
	}
	backToTab(p)
	loads(p, "solo")
	hasVersions(t, p, "app 1.0.0, lib 1.0.0, solo 1.0.0")
	p.Press("Carts")
	p.See("Pond Cup")
	p.Press("Close")

	p.Press("Browse")
	p.Press("Remove an index")
	p.Until("the list of indexes", func() bool { return !p.Offers("Add an index") })
	p.Press("127.0.0.1")
	p.Press("Delete")
	p.Until("the index is gone", func() bool { return p.Offers("Add an index") && !p.Offers("Remove an index") })
}

func TestUpdatesKeepSettingsAndSayWhatTheyBreak(t *testing.T) {
	const spice = "[options.n]\nlabel = \"Spice\"\ndefault = 1\nmax = 5"
	s := newSite(t)
	s.publish("lib", "1.0.0", "", "")
	s.publish("app", "1.0.0", "dependencies = [\"lib@^1\"]\n"+spice, "")
	s.publish("draft", "1.0.0", "experimental = true", "")
	dir := s.player("lib-1.0.0.zip", "app-1.0.0.zip", "draft-1.0.0.zip")
	install(t, dir, "mine", "")
	s.publish("lib", "2.0.0", "", "")
	s.publish("extra", "1.0.0", "", "")
	s.publish("app", "2.0.0", "dependencies = [\"lib@^2\", \"extra\"]\n"+spice, "")
	s.publish("draft", "2.0.0", "", "")
	s.publish("mine", "2.0.0", "", "")

	p := open(t, dir)
	p.Press("[app]")
	p.Press("Spice")
	p.Tap(game.Back)
	browse(p)
	p.See("1.0.0 → 2.0.0")
	p.Shot("index-updates")
	p.Press("[mine]")
	p.See("is a linked mod or a folder")
	p.Press("OK")
	p.Press("[lib]")
	p.See("Mod app needs lib ^1, so it will stop loading with Mod lib 2.0.0.")
	p.Shot("index-breaks")
	p.Press("Cancel")
	p.Press("Update all (3)")
	p.See("this also switches on: Mod extra.")
	p.Shot("index-update-all")
	p.Press("Update")
	p.See("Installed Mod app 2.0.0")
	backToTab(p)
	loads(p, "extra", "lib", "app", "mine")
	hasVersions(t, p, "app 2.0.0, draft 2.0.0, extra 1.0.0, lib 2.0.0, mine 1.0.0")
	if got := p.App.Content.Loaded[2].Values["n"]; got != "2" {
		t.Errorf("the option is %s", got)
	}
}

func TestACancelledOrFaultyUpdateChangesNothing(t *testing.T) {
	s := newSite(t)
	s.publish("app", "1.0.0", "", "")
	dir := s.player("app-1.0.0.zip")
	s.publish("lib", "1.0.0", "", "")
	s.publish("app", "2.0.0", `dependencies = ["lib"]`, "patch.moves.nonesuch.power = 1")
	s.stall("app-2.0.0.zip")
	p := open(t, dir)
	browse(p)
	p.Press("[app]")
	p.Press("Update")
	p.Until("the second file is asked for", func() bool { return slices.Contains(s.requests(), "app-2.0.0.zip") })
	p.Shot("index-progress")
	p.Press("Cancel")
	s.stall("")
	p.Press("[app]")
	p.See("Cancel")
	hasVersions(t, p, "app 1.0.0")

	p.Press("Update")
	p.See("nonesuch")
	p.Shot("index-faulty")
	hasVersions(t, p, "app 1.0.0")

	must(t, os.WriteFile(filepath.Join(s.folder, "app-2.0.0.zip"), []byte("swapped"), 0o600))
	p.Press("Try again")
	p.See("did not arrive as it was listed")
	hasVersions(t, p, "app 1.0.0")
	if stored, _ := p.App.Store.Options(); stored.Mods != nil || p.App.Options.Mods != nil {
		t.Errorf("the settings are now %s", stored.Mods)
	}
}
