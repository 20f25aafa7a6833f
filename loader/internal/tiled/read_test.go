package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"linklings/loader/internal/tiled"
	"linklings/mods/document"
)

// tiles is a modder's own tileset: 1 grass, 2 path, 3 a whole tree, 4 a ledge, 5 a boy, 6 nothing, 7 a parcel.
const tiles = `name="own" tilewidth="16" tileheight="16">
 <tile id="0" type="grass"/>
 <tile id="1" class="path"/>
 <tile id="2" type="big"><properties><property name="tile" value="tree"/><property name="size" value="2x2"/></properties><image source="t.png" width="32" height="42"/></tile>
 <tile id="3" type="ledge_left"><properties><property name="face" value="left"/></properties></tile>
 <tile id="4"><properties><property name="look" value="boy"/><property name="face" value="left"/><property name="hp" value="3"/></properties></tile>
 <tile id="6" type="item"><properties><property name="picture" value="parcel"/></properties></tile>
 <wangsets><wangset name="roads" tile="-1"><wangcolor name="road" tile="-1" probability="0.5"/></wangset></wangsets>
</tileset>`

const (
	embedded = `<tileset firstgid="1" ` + tiles
	head     = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">`
	endless  = `<map orientation="orthogonal" width="30" height="20" infinite="1" tilewidth="16" tileheight="16">` + embedded
	jsonHead = `{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, `
	jsonSets = `"tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "class": "grass"}, {"id": 1, "type": "path"}]}], `
	usual    = "grass path grass / . path ."
)

func tmx(body string) string { return head + embedded + body + "</map>" }

func csv(numbers string) string { return data(`encoding="csv"`, numbers) }

func data(attributes, text string) string {
	return `<layer name="floor" width="3" height="2"><data ` + attributes + ">\n" + text + "\n</data></layer>"
}

func objects(list string) string { return tmx("<objectgroup>" + list + "</objectgroup>") }

// with gives names and values in turn as properties.
func with(pairs ...string) string {
	text := "<properties>"
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf("<property name=%q value=%q/>", pairs[i], pairs[i+1])
	}
	return text + "</properties>"
}

func packed(compression string, gids ...uint32) string {
	var file bytes.Buffer
	encoder := base64.NewEncoder(base64.StdEncoding, &file)
	to := map[string]io.WriteCloser{"": encoder, "zlib": zlib.NewWriter(encoder), "gzip": gzip.NewWriter(encoder)}[compression]
	if err := errors.Join(binary.Write(to, binary.LittleEndian, gids), to.Close(), encoder.Close()); err != nil {
		panic(err)
	}
	return file.String()
}

func asUTF16(text string) string {
	return string(must(binary.Append([]byte{0xff, 0xfe}, binary.LittleEndian, utf16.Encode([]rune(text)))))
}

// read takes the map maps/cove.tmx, then other names and contents in turn.
func read(text string, others ...string) (*tiled.Map, error) {
	files := fstest.MapFS{"maps/cove.tmx": {Data: []byte(text)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	found, _, err := tiled.Read(files, 0)
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

func cellsOf(m *tiled.Map) string {
	var rows []string
	for row := range strings.FieldsSeq(m.Fields["rows"].(string)) {
		var cells []string
		for _, letter := range row {
			tile, named := m.Fields["legend"].(document.Table)[string(letter)].(string)
			if !named {
				tile = string(letter)
			}
			cells = append(cells, tile)
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, " / ")
}

func TestTilesAsPeopleSaveThem(t *testing.T) {
	plain := tmx(csv("1,2,1,\n0,2,0"))
	gids := []uint32{1, 2, 1, 0, 2, 0}
	others := []string{
		"maps/sets/own.tsx", "<tileset " + tiles,
		"own.tsj", "\ufeff" + `{"name": "own", "tiles": [{"id": 7, "properties": [{"name": "tile", "type": "string", "value": "path"}]}]}`,
	}
	for name, c := range map[string]struct{ file, want string }{
		"csv":          {plain, usual},
		"bom and crlf": {"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), usual},
		"utf-16":       {asUTF16(`<?xml version="1.0" encoding="UTF-16"?>` + plain), usual},
		"base64":       {tmx(data(`encoding="base64"`, "   "+packed("", gids...))), usual},
		"zlib":         {tmx(data(`encoding="base64" compression="zlib"`, packed("zlib", gids...))), usual},
		"gzip":         {tmx(data(`encoding="base64" compression="gzip"`, packed("gzip", gids...))), usual},
		"elements":     {tmx(data("", `<tile gid="1"/><tile gid="2"/><tile gid="1"/><tile/><tile gid="2"/><tile/>`)), usual},
		"json":         {jsonHead + jsonSets + `"layers": [{"width": 3, "height": 2, "data": [1, 2, 1, 0, 2, 0]}]}`, usual},
		"json group": {jsonHead + jsonSets + `"layers": [{"layers": [{"width": 3, "height": 2, "encoding": "base64", "compression": "zlib", "data": "` +
			strings.ReplaceAll(packed("zlib", gids...), "/", `\/`) + `"}]}]}`, usual},
		"two files": {head + `<tileset firstgid="50" source="../own.tsj"/><tileset firstgid="10" source="sets\own.tsx"/>` + csv("10,57,10,0,11,0") + "</map>", usual},
		"flipped":   {tmx(csv("2147483649,1073741826,536870913,0,268435458,0")), usual},
		"groups": {tmx(csv("1,1,1,0,0,0") + `<imagelayer><image source="sketch.png"/></imagelayer><group visible="0"><group>` + csv("0,2,0,0,2,0") + "</group></group>" +
			"<group>" + with("ignore", "true") + csv("2,2,2,2,2,2") + "</group>"), usual},
		"offset":         {tmx(`<group offsetx="15">` + csv("1,2,1,2,0,2") + "</group>"), ". grass path / . path ."},
		"a tree":         {tmx(csv("1,1,1,1,1,1") + csv("0,0,0,0,3,0")), "grass tree tree / grass tree tree"},
		"half a tree":    {tmx(csv("0,0,3,0,0,0")), ". . tree / . . ."},
		"a tree, placed": {objects(`<object id="1" gid="3" x="2" y="29" width="32" height="42"/>`), "tree tree . / tree tree ."},
		"stretched":      {objects(`<object id="1" gid="2" x="0" y="32" width="48" height="16"/>`), ". . . / path path path"},
		"infinite": {endless + `<layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>` +
			`<chunk x="0" y="-1" width="3" height="2">2,1,0,2,0,0</chunk></data></layer></map>`, usual},
		"infinite json": {jsonHead + jsonSets + `"infinite": true, "layers": [{"chunks": [{"x": -16, "y": 32, "width": 4, "height": 2, "data": [0,1,2,1,0,0,2,0]}]}]}`, usual},
	} {
		m, err := read(c.file, others...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := cellsOf(m); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestObjectsAreThings(t *testing.T) {
	type fields = document.Table
	others := []string{
		"maps/own.tsx", `<tileset objectalignment="center" ` + tiles,
		"maps/t/boy.tx", `<template><tileset firstgid="1" source="../own.tsx"/><object name="a" gid="5" width="16" height="16">` + with("wander", "2", "spin", "true") + "</object></template>",
		"maps/sign.tj", `{"object": {"width": 32, "height": 16, "properties": [{"name": "picture", "value": "sign"}]}}`,
	}
	for name, c := range map[string]struct {
		file string
		want fields
	}{
		"point":          {objects(`<object name="a" x="31.9" y="16"><point/></object>`), fields{"at": "1,1"}},
		"off the grid":   {objects(`<object name="a" x="13.5" y="-3" width="35" height="29"/>`), fields{"at": "1,0-2,1"}},
		"small":          {objects(`<object name="a" x="30" y="2" width="9" height="3"><ellipse/></object>`), fields{"at": "2,0"}},
		"turned":         {objects(`<object name="a" x="32" y="0" width="32" height="16" rotation="90"/>`), fields{"at": "1,0-1,1"}},
		"in a group":     {tmx(`<group offsetx="16"><objectgroup offsety="16"><object name="a" x="1" y="1"/></objectgroup></group>`), fields{"at": "1,1"}},
		"person":         {objects(`<object name="a" gid="5" x="19" y="35" width="16" height="24"/>`), fields{"at": "1,1", "look": "boy", "face": "left"}},
		"flipped person": {objects(`<object name="a" gid="2147483653" x="0" y="16"/>`), fields{"at": "0,0", "look": "boy", "face": "right"}},
		"tall person":    {objects(`<object name="a" class="person" x="16" y="8" width="16" height="24">` + with("look", "girl") + `</object>`), fields{"at": "1,1", "look": "girl"}},
		"parcel":         {objects(`<object name="a" gid="7" y="16">` + with("item", "tonic") + `</object>`), fields{"at": "0,0", "item": "tonic"}},
		"tile":           {objects(`<object name="a" type="whatever" gid="3" x="16" y="32" width="32" height="42"/>`), fields{"at": "1,0-2,1", "tile": "tree"}},
		"in parts": {objects(`<object name="a" x="40" y="20"/><object name="a" x="0" y="0" width="32" height="16">` + with("step", "heal") + `</object><object name="note"><text>Hi</text></object>`),
			fields{"at": "0,0-1,0; 2,1", "step": "heal"}},
		"typed": {objects(`<object id="4" name="a" x="0" y="0"><properties><property name="sight" type="float" value="3"/><property name="hidden" type="bool" value="true"/>` +
			`<property name="spin" type="bool" value="false"/><property name="if" value=""/><property name="to" type="object" value="4"/>` +
			"<property name=\"talk\">if a&gt;=2\r\n  heal\r\nend</property></properties></object>"),
			fields{"at": "0,0", "sight": int64(3), "hidden": true, "to": "cove.a", "talk": "if a>=2\n  heal\nend"}},
		"json": {jsonHead + `"layers": [{"objects": [{"name": "a", "class": "item", "point": true, "x": 20.5, "y": 3, "properties": [{"name": "item", "value": "tonic"}, ` +
			`{"name": "hidden", "type": "bool", "value": true}, {"name": "sight", "type": "int", "value": 2}, {"name": "step", "value": "heal\r\nsave"}]}]}]}`,
			fields{"at": "1,0", "item": "tonic", "hidden": true, "sight": int64(2), "step": "heal\nsave"}},
		"template":      {objects(`<object template="t/boy.tx" x="24" y="24">` + with("spin", "false") + `</object>`), fields{"at": "1,1", "look": "boy", "face": "left", "wander": int64(2)}},
		"json template": {objects(`<object template="sign.tj" name="a" x="16" y="0"/>`), fields{"at": "1,0-2,0", "picture": "sign"}},
		"infinite": {endless + `<layer><data encoding="csv"><chunk x="-4" y="-4" width="2" height="2">1,1,1,1</chunk></data></layer>` +
			`<objectgroup><object name="a" x="-40" y="-60"/></objectgroup></map>`, fields{"at": "1,0"}},
	} {
		m, err := read(c.file, others...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := m.Fields["things"]; !reflect.DeepEqual(got, fields{"a": c.want}) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestMapProperties(t *testing.T) {
	m := must(read(tmx(`<properties><property name="dark" type="bool" value="true"/><property name="spot" value="96, 90"/><property name="joins.west" value="home -2"/>` +
		"<property name=\"wild.grass\">zipwit 3-5 60\n\ninchoop 4 40 night\n</property>" + `<property name="landing" type="object" value="7"/><property name="replaces" value="home"/></properties>` +
		`<objectgroup><object id="7" x="0" y="0">` + with("face", "up") + `</object></objectgroup>`)))
	for key, want := range map[string]string{
		"tileset": "outdoors", "dark": "true", "spot": "[96 90]", "joins": "map[west:home -2]",
		"wild": "map[grass:[zipwit 3-5 60 inchoop 4 40 night]]", "landing": "object7", "replaces": "<nil>",
	} {
		if got := fmt.Sprint(m.Fields[key]); got != want {
			t.Errorf("%s is %s", key, got)
		}
	}
	if m.Replaces {
		t.Error("a copy under another name replaces a map")
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	object := func(attributes, inside string) string {
		return objects(`<object id="7" name="a" x="16" y="16" ` + attributes + ">" + inside + "</object>")
	}
	const a = `object "a" (id 7, at 1,1): `
	for _, c := range [][2]string{
		{"", "line 1 is not as Tiled saves it"},
		{head + "\n<layer>", "line 2 is not as Tiled saves it: unexpected EOF"},
		{jsonHead + "\n\n" + `"layers": [{"width": "wide"}]}`, `line 3 is not as Tiled saves it: "layers.width" cannot be this string`},
		{"<tileset/>", "expected element type <map>"},
		{`{"type": "tileset"}`, "this is not a map"},
		{strings.Replace(tmx(""), "orthogonal", "isometric", 1), "the map is isometric"},
		{strings.Replace(tmx(""), `tilewidth="16"`, `tilewidth="0"`, 1), "its tiles have no size"},
		{endless + "</map>", "infinite, and has no tiles"},
		{tmx(data(`encoding="base64" compression="zstd"`, "AAAA")), `layer "floor": the game does not read "zstd"; in Map Properties`},
		{tmx(data(`encoding="base64" compression="zlib"`, "AAAA")), "its data is damaged"},
		{tmx(data(`encoding="base64" compression="gzip"`, packed("gzip", make([]uint32, 1<<18)...))), "more tiles than its 6 cells"},
		{tmx(csv("1,2")), "it has 2 tiles for its 6 cells"},
		{tmx(csv("1,2,x,1,1,1")), `"x" is not a tile's number`},
		{tmx(csv("0,0,0,0,6,0")), `layer "floor": at 1,1: tile 5 of the tileset "own" does not say which of the game's tiles it is`},
		{head + csv("0,9,0,0,0,0") + "</map>", "at 1,0: no tileset has tile 9"},
		{tmx(csv("5,0,0,0,0,0")), "put it on an object layer"},
		{tmx(csv("2147483652,0,0,0,0,0")), "ledge_left is turned to point right"},
		{strings.Replace(tmx(""), "2x2", "2x200", 1), `size is like "2x2"`},
		{head + `<tileset firstgid="1" source="gone.tsx"/></map>`, "maps/gone.tsx is missing"},
		{head + `<tileset firstgid="1" source="../../own.tsx"/></map>`, "../../own.tsx lies outside the mod"},
		{head + `<tileset firstgid="1" source="C:/own.tsx"/></map>`, "lies outside the mod"},
		{head + `<tileset firstgid="1" source="linklings-ground.tsx"/>` + csv("9000,0,0,0,0,0") + "</map>", "not one of the editions' tiles, and maps/linklings-ground.tsx is missing"},
		{tmx(with("musik", "x")), `the map's property "musik": there is no such property (the nearest is "music")`},
		{tmx(with("wild", "x")), "such as joins.north or wild.grass"},
		{tmx(with("spot", "there")), `it is like "96,90"`},
		{object("", with("lok", "boy")), a + `there is no property "lok" (the nearest is "look")`},
		{object("", with("wander", "far")), a + `property "wander": it is a whole number, not "far"`},
		{object("", with("hidden", "yes")), a + `property "hidden": it is true or false`},
		{object("", `<properties><property name="to" type="object" value="9"/></properties>`), a + `property "to": it points to object 9`},
		{object("", `<properties><property name="to" type="class"><properties/></property></properties>`), "it cannot be a class"},
		{object(`class="door"`, ""), a + `its class is door, so it needs the property "to"`},
		{object(`gid="7"`, ""), `its class is item, so it needs the property "item"`},
		{object("", `<polygon points="0,0 1,1"/>`), a + "a polygon cannot be a thing"},
		{object(`width="48"`, ""), "it is not within the map, which runs from 0,0 to 2,1"},
		{object(`rotation="NaN"`, ""), `object "a" (id 7, at `},
		{object(`template="gone.tx"`, ""), a + "maps/gone.tx is missing"},
		{objects(`<object id="3" x="1" y="1"/>`), "the object with no name (id 3, at 0,0): it has no properties either"},
		{objects(`<object id="3" name="Old Man"/>`), "no spaces"},
		{objects(`<object id="1" name="a">` + with("step", "heal") + `</object><object id="2" name="a" x="16">` + with("step", "save") + `</object>`),
			`object "a" (id 2, at 1,0): it has the name of object "a" (id 1, at 0,0), but a different "step"`},
		{objects(`<object id="1" name="a" gid="5" y="16"/><object id="2" name="a" gid="5" y="32"/>`), "each person and item needs its own"},
	} {
		_, err := read(c[0])
		if err == nil || !strings.HasPrefix(err.Error(), "maps/cove.tmx: ") || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v\nwant %s", err, c[1])
		}
	}
	for other, want := range map[string]string{"maps/cove.tmj": "is the same map", "maps/My Map.TMX": "the file's name is its id"} {
		if _, err := read(tmx(""), other, tmx("")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("beside %s: %v", other, err)
		}
	}
}

func TestLimits(t *testing.T) {
	large := strings.Replace(head, `width="3" height="2"`, `width="128" height="128"`, 1)
	blank := `<layer width="128" height="128"><data encoding="base64" compression="zlib">` + packed("zlib", make([]uint32, 128*128)...) + "</data></layer>"
	script := `<template><object name="a">` + with("step", strings.Repeat("a ", 100_000)) + "</object></template>"
	for _, c := range [][2]string{
		{strings.Replace(tmx(""), `width="3"`, `width="129"`, 1), "at most 128 cells each way"},
		{tmx(`<layer width="2000000000" height="2000000000"><data/></layer>`), "at most 128 cells each way"},
		{endless + `<layer><data encoding="csv"><chunk width="1" height="1">1</chunk><chunk x="900" width="1" height="1">1</chunk></data></layer></map>`, "it is 901 by 1"},
		{large + strings.Repeat(blank, 250) + "</map>", "4000000 cells in all"},
		{objects(`<object name="a" width="1e30" height="1e30"/>`), "4000000 cells in all"},
		{tmx(strings.Repeat(" ", 4<<20)), "4 MiB at most"},
		{tmx(strings.Repeat("<a/>", 100_000)), "100000 elements"},
		{tmx(strings.Repeat("<group>", 70) + strings.Repeat("</group>", 70)), "more than 64 deep"},
		{jsonHead + `"layers": ` + strings.Repeat("[", 70), "more than 64 deep"},
		{jsonHead + `"layers": [` + strings.Repeat("0,", 200_000) + "0]}", "24 MiB of memory"},
		{objects(strings.Repeat(`<object template="long.tx"/>`, 10)), "112 MiB of memory"},
	} {
		_, err := read(c[0], "maps/long.tx", script)
		fault, _ := errors.AsType[*document.Fault](err)
		if fault == nil || !fault.OverLimit || !strings.Contains(fault.Reason, c[1]) {
			t.Errorf("got %v\nwant %s", err, c[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tmx(csv("1,2,3,4,0,0") + `<objectgroup><object id="1" name="a" gid="5" x="3" y="20">` + with("to", "home.door") + "</object></objectgroup>"))
	f.Add(jsonHead + jsonSets + `"infinite": true, "layers": [{"chunks": [{"x": -1, "width": 2, "height": 1, "data": [1,2]}], "objects": [{"name": "a"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text)
		if err == nil && cellsOf(m) == "" {
			t.Error("a map with no cells was read")
		}
	})
}
