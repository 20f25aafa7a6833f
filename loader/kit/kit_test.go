package kit

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKit(t *testing.T) {
	parent := t.TempDir()
	work := filepath.Join(parent, "linklings-kit", "README.md")
	if err := writeFile(work, []byte("mine")); err != nil {
		t.Fatal(err)
	}
	dir := must(WriteInside(parent))
	kit := os.DirFS(dir)
	pages := append(must(fs.Glob(kit, "docs/*.md")), "README.md")

	t.Run("overwrites nothing", func(t *testing.T) {
		if Write(filepath.Dir(work)) == nil || Write(work) == nil || Write(dir) == nil {
			t.Error("a kit was written where something was")
		}
		if string(must(os.ReadFile(work))) != "mine" || len(must(os.ReadDir(filepath.Dir(work)))) != 1 {
			t.Error("the folder in the way has changed")
		}
	})
	t.Run("links and paths lead somewhere", func(t *testing.T) {
		for _, page := range pages {
			checkLinks(t, kit, page)
		}
	})
	t.Run("no page needs the source", func(t *testing.T) {
		source := regexp.MustCompile("assets/|mods/examples|testdata|\\.build|\\w\\.go\\b|\\bgo (run|test|build|generate)\\b|(`|(?m:^))make [a-z-]+(`| +#|(?m:$))")
		for _, page := range pages {
			for _, found := range source.FindAllString(string(must(fs.ReadFile(kit, page))), -1) {
				t.Errorf("%s has %q", page, found)
			}
		}
	})
	t.Run("every system allows the names", func(t *testing.T) { checkNames(t, kit) })
	t.Run("each edition is there", func(t *testing.T) {
		for _, edition := range assets.Editions() {
			for id := range must(loader.Edition(edition)).World().Data().Maps {
				must(fs.Stat(kit, "tiled/"+edition+"/"+id+".tmx"))
			}
			must(fs.Stat(kit, "editions/"+edition+"/data/edition.toml"))
		}
		must(fs.Stat(kit, "editions/common/text/en/moves.toml"))
		must(fs.Stat(kit, "pictures/creatures/kindlet/kindlet.back.png"))
	})
	t.Run("each example opens", func(t *testing.T) {
		manifests := must(fs.Glob(kit, "examples/*/mod.toml"))
		if len(manifests) != len(must(filepath.Glob("../../mods/examples/*/mod.toml"))) {
			t.Errorf("the examples are %q", manifests)
		}
		for _, manifest := range manifests {
			must(mods.Open(kit, path.Dir(manifest)))
		}
		must(fs.Stat(kit, "examples/pond-cup/cart.toml"))
	})
}

var (
	link    = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	kitPath = regexp.MustCompile("[` ]((?:editions|examples|pictures|tiled)/[a-z*./_-]*)[` ]")
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notWord = regexp.MustCompile(`[^\w -]`)
)

func checkLinks(t *testing.T, kit fs.FS, page string) {
	text := string(must(fs.ReadFile(kit, page)))
	for _, found := range link.FindAllStringSubmatch(text, -1) {
		target, anchor := path.Join(path.Dir(page), found[1]), found[2]
		if found[1] == "" {
			target = page
		}
		linked, err := fs.ReadFile(kit, target)
		isAnchor := func(h []string) bool {
			return strings.ReplaceAll(notWord.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
		}
		if !strings.HasPrefix(found[1], "https://") &&
			(err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(linked), -1), isAnchor)) {
			t.Errorf("%s: [%s leads nowhere", page, found[0])
		}
	}
	for _, found := range kitPath.FindAllStringSubmatch(text, -1) {
		if must(fs.Glob(kit, path.Clean(found[1]))) == nil {
			t.Errorf("%s: the kit has no %s", page, found[1])
		}
	}
}

func checkNames(t *testing.T, kit fs.FS) {
	plain, reserved := regexp.MustCompile(`^[\w.+-]+$`), regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	seen := map[string]bool{}
	err := fs.WalkDir(kit, ".", func(name string, _ fs.DirEntry, err error) error {
		if base := path.Base(name); seen[strings.ToLower(name)] || !plain.MatchString(base) || reserved.MatchString(base) {
			t.Errorf("%q cannot be written everywhere", name)
		}
		seen[strings.ToLower(name)] = true
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
