package loader

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/assets/art"
	"linklings/assets/manner"
)

func TestEverySpeciesHasAMannerAndStandsAsTallAsItIs(t *testing.T) {
	c := must(Edition("dusk"))
	species := c.data.world.Species
	ids := slices.SortedFunc(maps.Keys(species), func(a, b string) int { return species[a].Height - species[b].Height })
	for _, view := range []string{"", ".back"} {
		var sizes []int
		for _, id := range ids {
			idle, moves := c.Picture(id + view + art.Idle)
			_, sleeps := c.Picture(id + view + art.Asleep)
			if _, written := c.manners[id]; !written || !moves || !sleeps {
				t.Fatalf("%s%s lacks a manner or a strip", id, view)
			}
			side := idle.Rect.Dy()
			if sameFrames(idle, 0, 3*side) {
				t.Errorf("%s%s does not move", id, view)
			}
			sizes = append(sizes, side-2*art.IdleMargin)
		}
		if !slices.IsSorted(sizes) || sizes[len(sizes)-1]*2 < sizes[0]*3 {
			t.Errorf("from the shortest to the tallest, the sizes are %v", sizes)
		}
	}
}

func sameFrames(strip *image.RGBA, x1, x2 int) bool {
	side := strip.Rect.Dy()
	for y := range side {
		if !bytes.Equal(strip.Pix[strip.PixOffset(x1, y):][:4*side], strip.Pix[strip.PixOffset(x2, y):][:4*side]) {
			return false
		}
	}
	return true
}

func TestAModsMannersAreOutsideTheFingerprint(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", "patch.manners.kindlet.idle = 'hover'\nremove.manners = ['sploop']\nmanners.kindlit.pace = 40")
	c := normal(dir)
	if failures(c) != "" || c.Rules.Fingerprint() != must(Edition(c.Edition)).Rules.Fingerprint() {
		t.Fatalf("the mod fails or changes the fingerprint: %s", failures(c))
	}
	if got := c.Manner("kindlet"); got.Idle != manner.Hover || got.Entrance != manner.Spring {
		t.Errorf("kindlet has %v", got)
	}
	if got := c.Manner("sploop"); got.Idle != manner.Stand || got.Entrance != manner.Hop || got.Pace == 0 {
		t.Errorf("a species with no record has %v", got)
	}
	if problems := c.mannerProblems(); len(problems) != 1 || !strings.Contains(problems[0].Error(), "kindlet") {
		t.Errorf("a misspelt species gives %v", problems)
	}
}

func TestABadMannerFailsItsMod(t *testing.T) {
	for field, want := range map[string]string{"idle = 'jig'": "hover", "entrance = 'bow'": "swoop", "pace = -1": "from 30 to 240"} {
		dir := t.TempDir()
		install(t, dir, "a", "", "data/a.toml", "[patch.manners.kindlet]\n"+field)
		if got := failures(normal(dir)); !strings.Contains(got, "a.toml:2") || !strings.Contains(got, want) {
			t.Errorf("%s gives %q", field, got)
		}
	}
}

func TestAChangedPictureIsNotHiddenByItsOldStrips(t *testing.T) {
	var square bytes.Buffer
	if err := png.Encode(&square, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	install(t, dir, "a", "", "art/kindlet.png", square.String(), "art/frondle.idle.png", square.String(), "data/a.toml", `
remove.pictures = ["tuffle"]
patch.pictures."sploop.back".over = "pip"
patch.pictures.zipwit.colours = {"#f8c840" = "#010203"}`)
	c := normal(dir)
	for name, want := range map[string]bool{
		"kindlet.idle": false, "kindlet.asleep": false, "kindlet.back.idle": true, "tuffle.idle": false,
		"sploop.back.idle": false, "sploop.idle": true, "frondle.idle": true, "frondle.asleep": false,
	} {
		if _, has := c.Picture(name); has != want {
			t.Errorf("%s exists: %v %s", name, has, failures(c))
		}
	}
	for _, name := range []string{"zipwit.idle", "zipwit.asleep"} {
		strip, _ := c.Picture(name)
		if !bytes.Contains(strip.Pix, []byte{1, 2, 3, 255}) || bytes.Contains(strip.Pix, []byte{0xf8, 0xc8, 0x40, 255}) {
			t.Errorf("%s is not recoloured", name)
		}
	}
}
