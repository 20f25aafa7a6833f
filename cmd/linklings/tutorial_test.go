package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func section(t *testing.T, page, heading string) string {
	t.Helper()
	_, rest, found := strings.Cut(page, "\n## "+heading+"\n")
	if !found {
		t.Fatalf("the page has no %q", heading)
	}
	text, _, _ := strings.Cut(rest, "\n## ")
	return text
}

func editFile(t *testing.T, dir, name, pattern, with string) {
	t.Helper()
	old := string(readFile(t, dir, name))
	edited := regexp.MustCompile(pattern).ReplaceAllString(old, with)
	if edited == old {
		t.Fatalf("%s has no %s", name, pattern)
	}
	writeFile(t, dir, name, edited)
}

func TestTheModdingTutorialWorksAsWritten(t *testing.T) {
	dir, page := t.TempDir(), string(readFile(t, "../../docs/modding.md"))
	creature, cart := section(t, page, "A creature in ten minutes"), section(t, page, "A tournament on your own cart")
	writeFile(t, dir, "cart.toml", regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(cart)[1])
	var said strings.Builder
	for _, command := range regexp.MustCompile("(?m)(?:^ *|runs `)linklings ([^#`\n]+)").FindAllStringSubmatch(creature+cart, -1) {
		if strings.HasPrefix(command[1], "mod check") {
			editAsTold(t, dir, creature)
		}
		said.WriteString(expect(t, dir, command[1], ""))
	}
	for _, want := range []string{"Pip 1.0.0 is sound.", "Wrote pip.png", "Wrote pip-1.0.0.zip", "Installed pip-cup 1.0.0"} {
		if !strings.Contains(said.String(), want) {
			t.Errorf("nothing said %q in:\n%s", want, &said)
		}
	}
	paintInstead(t, dir, creature)
	expect(t, dir, "mod check pip", "is sound.")
}

func editAsTold(t *testing.T, dir, tutorial string) {
	t.Helper()
	for _, file := range regexp.MustCompile("`(pip/[^`]+)`").FindAllStringSubmatch(tutorial, -1) {
		readFile(t, dir, file[1])
	}
	editFile(t, dir, "pip/data/creature.toml", `types = .*`, regexp.MustCompile("`(types = [^`]+)`").FindStringSubmatch(tutorial)[1])
	change := regexp.MustCompile("Change each `([^`]+)` to `([^`]+)`").FindStringSubmatch(tutorial)
	editFile(t, dir, "pip/art/pip.art", change[1], change[2])
}

func paintInstead(t *testing.T, dir, tutorial string) {
	t.Helper()
	if err := os.Remove(filepath.Join(dir, "pip/art/pip.art")); err != nil {
		t.Fatal(err)
	}
	for _, file := range regexp.MustCompile("`(art/[a-z.]+png)` \\((\\d+)x").FindAllStringSubmatch(tutorial, -1) {
		side := map[string]int{"64": 64, "32": 32}[file[2]]
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		picture.Set(9, 9, color.White)
		var encoded strings.Builder
		if err := png.Encode(&encoded, picture); err != nil {
			t.Fatal(err)
		}
		writeFile(t, dir, "pip/"+file[1], encoded.String())
	}
}

func TestCollisionsAreToldAsModsComeTogether(t *testing.T) {
	dir := t.TempDir()
	for _, id := range []string{"a", "b"} {
		writeFile(t, dir, id+"/mod.toml", "id = '"+id+"'\nname = 'M'\nversion = '1.0.0'\ngames = ['dawn']")
		writeFile(t, dir, id+"/data/a.toml", "patch.moves.singe.power = 1")
	}
	const collision = "Mods collide: b wins moves.singe.power from a\n"
	expect(t, dir, "mod install a", "Installed")
	expect(t, dir, "mod install b", collision)
	expect(t, dir, "mod enable a", collision)
	writeFile(t, dir, "cart.toml", cupSource+"[[mods]]\npath = 'a'\n[[mods]]\npath = 'b'")
	expect(t, dir, "cart build cart.toml", collision)
}
