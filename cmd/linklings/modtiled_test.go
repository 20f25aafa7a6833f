package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAModWithTiledFilesIsCheckedPackedAndSealed(t *testing.T) {
	t.Chdir(t.TempDir())
	do := func(words, want string) {
		t.Helper()
		printed, err := runCommand(t, append([]string{"--data-dir", "data"}, strings.Fields(words)...)...)
		if err != nil || !strings.Contains(printed, want) {
			t.Fatalf("%s: %v\n%s\nwant %s", words, worded(err), printed, want)
		}
	}
	put := func(name, text string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	put("cove/mod.toml", "id = \"cove\"\nname = \"Cove\"\nversion = \"1.0.0\"\ngames = [\"dawn\"]\n")
	do("mod tiled cove home --new cove", "Wrote "+filepath.Join("cove", "maps", "cove.tmx"))

	door := `<objectgroup><object id="1" name="door" x="32" y="32"><properties><property name="to" value="hearthwick.cove_door"/></properties></object></objectgroup></map>`
	put("cove/maps/cove.tmx", strings.Replace(string(readFile(t, "cove/maps/cove.tmx")), "</map>", door, 1))
	put("cove/maps/linklings.tiled-session", `{"activeFile": "cove.tmx"}`)
	put("cove/data/cove.toml", "[patch.maps.hearthwick.things]\ncove_door = { at = \"9,8\", picture = \"ladder.down\", to = \"cove.door\" }\n")
	put("cove/text/en/cove.toml", "map.cove = \"The Cove\"\n")
	put("cart.toml", "id = \"cup\"\ntitle = \"Cup\"\nversion = \"1.0.0\"\nauthor = \"Ann\"\nbase = \"dawn\"\nshell = \"#7050b0\"\n[[mods]]\npath = \"cove-1.0.0.zip\"\n")
	do("mod check cove", "is sound")
	do("mod pack cove", "cove-1.0.0.zip")
	do("mod install cove-1.0.0.zip", "Installed cove")
	do("cart build cart.toml", "cup.linkcart")
	do("cart install cup.linkcart", "Installed")
	do("profile --cart cup", `"cup"`)
	do("mod tiled elsewhere cove --from cove-1.0.0.zip", "cove.tmx")
}
