package tiled_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/game/world"
	"linklings/loader"
	"linklings/mods"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// write takes names and contents in turn.
func write(t testing.TB, dir string, files ...string) {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(files[i+1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func manifest(edition string) string {
	return fmt.Sprintf("id = \"drawn\"\nname = \"Drawn\"\nversion = \"1.0.0\"\ngames = [%q]\n", edition)
}

func newMod(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, append([]string{"mod.toml", manifest("dawn")}, files...)...)
	return dir
}

func load(t testing.TB, dir string) (*loader.Content, error) {
	t.Helper()
	archive, err := mods.Open(mods.Split(dir))
	if err != nil {
		return nil, err
	}
	return loader.Alone(t.TempDir(), archive, "")
}

func loaded(t testing.TB, dir string) *loader.Content {
	t.Helper()
	content, err := load(t, dir)
	if err != nil {
		t.Fatal(explain(err))
	}
	return content
}

func explain(err error) string {
	return must(loader.Edition("dawn")).Catalogue(loader.English).Explain(err)
}

func problems(t testing.TB, dir string) string {
	t.Helper()
	found, err := loader.Check(t.TempDir(), must(mods.Open(mods.Split(dir))))
	if err != nil {
		t.Fatal(explain(err))
	}
	var lines []string
	for _, problem := range found {
		lines = append(lines, explain(problem))
	}
	return strings.Join(lines, "\n")
}

// run starts one of Tiled's programs with no display, and its settings in home.
func run(t *testing.T, home, program string, arguments ...string) {
	t.Helper()
	_, noTiled := exec.LookPath(program)
	if _, noApt := exec.LookPath("apt-get"); noTiled != nil && noApt != nil {
		t.Skip("Tiled is not installed")
	}
	write(t, home, "mapeditor.org/tiled.conf", "[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_RUNTIME_DIR="+home)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s (.ci/setup test installs it): %v\n%s", program, err, output)
	}
}

func drawing(c *loader.Content, id string) *image.RGBA {
	// A brush looks the same in every cell, so Tiled shows no detail.
	plain := func(name string) (*image.RGBA, bool) {
		picture, found := c.Picture(name)
		return picture, found && !strings.HasSuffix(name, art.Detail)
	}
	return c.World().Draw(id, world.Art{Picture: plain, PaintTile: art.PaintTile})
}

func expectSameMaps(t *testing.T, got, want *loader.Content) {
	t.Helper()
	if !slices.Equal(got.MapIDs(), want.MapIDs()) {
		t.Fatalf("the maps are %v", got.MapIDs())
	}
	for _, id := range want.MapIDs() {
		if a, b := got.World().Plan(id), want.World().Plan(id); !reflect.DeepEqual(a, b) {
			t.Errorf("%s came back as\n%v\n%v\n%v\nnot\n%v\n%v\n%v", id, a.Map, a.Things, a.Blocks, b.Map, b.Things, b.Blocks)
		}
	}
}

// expectDrawn makes sure that a mod's maps are in use, and not the edition's.
func expectDrawn(t *testing.T, c *loader.Content) {
	t.Helper()
	for id, m := range c.World().Data().Maps {
		if strings.ContainsFunc(m.Rows, func(r rune) bool { return r < 0x80 && r != '.' && r != '\n' }) {
			t.Errorf("%s was not read from Tiled", id)
		}
	}
}

// saveAll is a script for Tiled, which 1.8 runs only as a format to export to.
// It saves maps in both formats, with each kind of layer in turn.
const saveAll = `
tiled.registerMapFormat("all", {name: "all", extension: "all", write: function() {
	const kinds = [TileMap.CSV, TileMap.Base64, TileMap.Base64Zlib, TileMap.Base64Gzip, TileMap.XML];
	const open = []; // so that the tilesets are read once
	for (const name of %s) {
		const map = tiled.mapFormat("tmx").read(name + ".tmx");
		map.layerDataFormat = kinds[open.push(map) %% kinds.length];
		tiled.mapFormat("tmx").write(map, name + ".tmx");
		tiled.mapFormat("json").write(map, name + ".tmj");
	}
}});`

func TestEveryMapComesBackFromTiled(t *testing.T) {
	dirs, names := map[string]string{}, []string{}
	for _, edition := range assets.Editions() {
		content, dir := must(loader.Edition(edition)), t.TempDir()
		dirs[edition] = dir
		write(t, dir, "mod.toml", manifest(edition))
		if err := content.WriteTiled(filepath.Join(dir, "maps")); err != nil {
			t.Fatal(err)
		}
		for _, id := range content.MapIDs() {
			names = append(names, filepath.Join(dir, "maps", id))
		}
		if found := problems(t, dir); found != "" {
			t.Errorf("%s, as it was written: %s", edition, found)
		}
	}
	home := t.TempDir()
	write(t, home, "tiled/extensions/all.js", fmt.Sprintf(saveAll, must(json.Marshal(names))))
	run(t, home, "tiled", "--export-map", "all", names[0]+".tmx", filepath.Join(home, "done.all"))

	for edition, dir := range dirs {
		want := must(loader.Edition(edition))
		aside := newMod(t, "mod.toml", manifest(edition))
		if err := os.CopyFS(filepath.Join(aside, "maps", "tilesets"), os.DirFS(filepath.Join(dir, "maps", "tilesets"))); err != nil {
			t.Fatal(err)
		}
		for _, id := range want.MapIDs() {
			if err := os.Rename(filepath.Join(dir, "maps", id+".tmj"), filepath.Join(aside, "maps", id+".tmj")); err != nil {
				t.Fatal(err)
			}
			if !bytes.Contains(must(os.ReadFile(filepath.Join(dir, "maps", id+".tmx"))), []byte("tiledversion")) {
				t.Errorf("Tiled did not save %s", id)
			}
		}
		for _, mod := range []string{dir, aside} {
			got := loaded(t, mod)
			expectDrawn(t, got)
			expectSameMaps(t, got, want)
		}
	}
}

// Beyond the edge and on things' rectangles the two differ on purpose, and
// Tiled has fewer variants of an edge.
func TestTiledShowsAMapAsTheGameDoes(t *testing.T) {
	dawn, dir := must(loader.Edition("dawn")), t.TempDir()
	folder := must(dawn.TiledFolder(dir))
	for _, id := range []string{"clover_way", "saltloop"} {
		if err := folder.Export(id); err != nil {
			t.Fatal(err)
		}
		picture := filepath.Join(dir, id+".png")
		run(t, dir, "tmxrasterizer", "--hide-layer", "things, later", folder.Holding(id), picture)
		got, want := must(png.Decode(bytes.NewReader(must(os.ReadFile(picture))))), drawing(dawn, id)
		inner, differ := dawn.World().Plan(id).Bounds.Inset(2), 0
		for y := inner.Min.Y * world.CellSize; y < inner.Max.Y*world.CellSize; y++ {
			for x := inner.Min.X * world.CellSize; x < inner.Max.X*world.CellSize; x++ {
				if color.RGBAModel.Convert(got.At(x, y)) != want.At(x+world.CellSize, y+world.CellSize) {
					differ++
				}
			}
		}
		if percent := 100 * float64(differ) / float64(inner.Dx()*inner.Dy()*world.CellSize*world.CellSize); percent > 4 {
			t.Errorf("%.1f%% of %s's pixels differ", percent, id)
		}
	}
}

func TestEditionsTilesArePublished(t *testing.T) {
	for _, edition := range assets.Editions() {
		must(must(loader.Edition(edition)).TiledFolder(t.TempDir())).CheckPublished(t)
	}
}
