package art

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var update = flag.Bool("update", false, "rewrite testdata/want.png")

const greys = "ramp grey 000000 404040 808080 c0c0c0 ffffff\n"

func source(text string) fstest.MapFS { return fstest.MapFS{"a.art": {Data: []byte(text)}} }

func render(text, name string) (*image.RGBA, error) {
	lib, err := Load(source(text))
	if err != nil {
		return nil, err
	}
	return lib.Image(name)
}

func TestFiguresIconsAndTilesMatchTheirPicture(t *testing.T) {
	lib, err := Load(os.DirFS("testdata"))
	if err != nil {
		t.Fatal(err)
	}
	var row []*image.RGBA
	for _, name := range []string{"sploop", "pond"} {
		img, err := lib.Image(name)
		if err != nil {
			t.Fatal(err)
		}
		row = append(row, img)
	}
	got := Preview([][]*image.RGBA{row}, 1)
	if *update {
		var file bytes.Buffer
		if err := png.Encode(&file, got); err != nil || os.WriteFile("testdata/want.png", file.Bytes(), 0o644) != nil {
			t.Fatal("cannot update")
		}
	}
	file, err := os.ReadFile("testdata/want.png")
	if err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(bytes.NewReader(file))
	if err != nil || want.Bounds() != got.Rect {
		t.Fatalf("want.png: %v", err)
	}
	different := 0
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if color.RGBAModel.Convert(want.At(x, y)) != got.At(x, y) {
				different++
			}
		}
	}
	if different > 8 { // fused multiply-add moves the odd edge pixel on arm64
		t.Errorf("%d pixels differ", different)
	}
}

func TestABoxKeepsItsBorderAndSwapRepaints(t *testing.T) {
	img, err := render("\ufeff"+greys+"ramp red 100000 400000 800000 c00000 ff0000\r\nkey a=grey0 b=grey4\r\n"+
		"grid frame\r\naaa\r\naba\r\naaa\r\nend\r\nscene s 5,4\r\nbox frame 0,0 5,4\r\nswap grey red\r\nend\r\n", "s")
	if err != nil {
		t.Fatal(err)
	}
	if edge, middle := img.RGBAAt(4, 2), img.RGBAAt(3, 2); edge != (color.RGBA{0x10, 0, 0, 255}) || middle != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("edge %v, middle %v", edge, middle)
	}
}

func TestALaterSourceUsesAndReplacesAnEarlierOne(t *testing.T) {
	lib, err := Load(source(greys+"key a=grey0\ngrid dot keep\na a\nend"),
		source("key a=grey4\ngrid dot\naa\nend\nfigure pet 8,8\nend\nfigure pet.back 8,8\nend"))
	if err != nil {
		t.Fatal(err)
	}
	if dot, err := lib.Image("dot"); err != nil || dot.Rect.Dx() != 2 {
		t.Errorf("dot was not replaced: %v", err)
	}
	if got, want := lib.Defined(1), map[string][]string{"a.art": {"dot", "pet", "pet.icon", "pet.back"}}; !maps.EqualFunc(got, want, slices.Equal) {
		t.Errorf("defined %v", got)
	}
}

func TestABadSourceNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"grid x\n#\nend":                               `a.art:3: x: '#' is not in the key`,
		"grid x\n..\n.\nend":                           "a.art:4: x: row is 1 wide, want 2",
		"grid x\n.":                                    "a.art:2: missing end",
		"grid x\n.\nend\ngrid x\n.\nend":               "a.art:5: x is defined twice",
		"scene x 4,4\nput x 0,0\nend":                  "a.art:3: x contains itself",
		"scene x 99999,4\nend":                         "a.art:2: 99999 is beyond 1024",
		greys:                                          "a.art:2: ramp grey is defined twice",
		"scene x 0,4\nend":                             "a.art:2: size 0,4",
		"figure x 500,8\nend":                          "from 1 to 192",
		"figure x 8,8\noval 1,1 1,1\nend":              "a.art:3: oval before any part",
		"figure x 8,8\npart gray\nend":                 `a.art:3: no ramp "gray"`,
		"figure x 8,8\npart grey\noval NaN,1 1,1\nend": "a.art:4: NaN is beyond",
	} {
		if _, err := render(greys+text, "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRender(f *testing.F) {
	f.Add("key a=grey1\ngrid t\na\nend\nfigure g 8,8\npart grey clumps mirror\nlimb 1,1,1 4,4,2\nline 1 0,0 5,5\nstamp 1,1 t\nend\n" +
		"scene x 20,20\nlegend .=t\nrow ..\ntiles .\nbox g 0,0 9,9\nput g.icon 1,1 flip\nend")
	f.Add(pet[len(greys):] + "scene x 20,20\nput pet.idle 0,0\nput moth.asleep 0,0\nend")
	f.Fuzz(func(t *testing.T, text string) {
		if img, err := render(greys+text, "x"); err == nil && img.Rect.Empty() {
			t.Fatal("an empty picture")
		}
	})
}
