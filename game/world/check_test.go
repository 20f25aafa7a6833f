package world

import (
	"fmt"
	"strings"
	"testing"
)

func TestCompileNamesEachFault(t *testing.T) {
	thing := func(fields string) string { return mapOf("a", "S.", `things.x = {at = "1,0", `+fields+"}") }
	for want, records := range map[string]string{
		`maps.a: rows: row 1 (...) is 3 wide, but the first is 2`:   mapOf("a", "S. ..."),
		`maps.a: rows: "?" at 1,0 is not in the legend`:             mapOf("a", "S?"),
		`maps.a: rows: a map is at most 128 cells`:                  mapOf("a", "S"+strings.Repeat(".", 128)),
		`maps.a: things.x: at = "2,0" is outside the map`:           mapOf("a", "S.", `things.x.at = "2,0"`),
		`maps.a: things.x: there is no place "a.y"`:                 thing(`to = "a.y"`),
		`maps.a: things.x: there is no trainer "tim"`:               thing(`if = "beat:tim"`),
		`maps.a: things.x: "a&b" is not a test`:                     thing(`if = "a&b"`),
		`things.x.talk: line 1: unknown command "sya"`:              thing(`talk = "sya hi"`),
		`things.x.talk: line 1: "if" has no "end"`:                  thing(`talk = "if a; say hi"`),
		`things.x.talk: line 2: "else" has no "if"`:                 thing(`talk = "say hi\nelse"`),
		`things.x.talk: line 1: too few words for: gift SPECIES`:    thing(`talk = "gift cub"`),
		`things.x.step line 1: there is no thing "ghost"`:           thing(`step = "walk ghost player"`),
		`things.x.step line 1: "101" is not a number from 1 to 100`: thing(`step = "wild cub 101"`),
		`things.x.step line 1: "money" cannot name a flag`:          thing(`step = "set money 5"`),
		`things.x.step line 1: a walk starts with a direction`:      thing(`step = "move player 2"`),
		`maps.a: wild.grass: "2" is not a number from 5 to 100`:     mapOf("a", "S", `wild.grass = ["cub 5-2 1"]`),
		`maps.c: joins.west: c would overlap b beside a`:            mapOf("a", "S") + mapOf("b", "S", `joins.west = "a"`) + mapOf("c", "S", `joins.west = "a"`),
		`trainers.x: there is no move "nap"`:                        mapOf("a", "S") + "[trainers.x]\nteam = ['cub 3 nap']",
		`items.x: use: there is no effect "explode"`:                mapOf("a", "S") + "[items.x]\nuse = 'explode'",
		`items.x: use: line 1: too few words for: run`:              mapOf("a", "S") + "[items.x]\nuse = 'run'",
		`shops.x: dust has no price`:                                mapOf("a", "S") + "[shops.x]\nsells = ['dust']",
		`start: there is no place "a.start"`:                        mapOf("b", "S"),
	} {
		if _, err := compile(t, records); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCheckFindsWhatCompileLetsBy(t *testing.T) {
	resources := Resources{
		Picture:  func(s Showing) bool { return !strings.HasPrefix(s.Picture, "absent") },
		Scripted: func(string) bool { return false },
		Text: func(key string) (string, bool) {
			if strings.HasSuffix(key, ".long") {
				return strings.Repeat("many words ", 30), true
			}
			return "Fine.", !strings.HasSuffix(key, ".absent")
		},
		BreakLine: func(text string, width int) (line, rest string) {
			n := min(len(text), width/5)
			return text[:n], text[n:]
		},
		Music: func(name string, _ bool) bool { return name != "absent" },
	}
	world := func(rows string, fields ...string) string {
		return mapOf("a", rows, append(fields, `things.gift = {at = "S", step = "gift cub 5"}`)...)
	}
	talk := func(script string) string { return world("Sx", `things.x = {at = "x", talk = "`+script+`"}`) }
	parcel := `things.p = {at = "p", item = "tonic"}`
	for _, c := range []struct{ want, records string }{
		{"", world("S%~g.p", parcel, `things.g = {at = "g", tile = "wall", if = "!night"}`)},
		{"", talk("warp b.start") + mapOf("b", "S", `landing = "start"`)},
		{"", world("Sx.p", parcel, `things.x = {at = "x", look = "kid", talk = "hide self"}`)},
		{`maps.a: things.x: there is no text "talk.a.absent"`, talk("say absent")},
		{`maps.a: things.x: text "talk.a.long" takes 7 lines of 272 pixels, but its box has 6`, talk("say long")},
		{`maps.a: things.x: there is no picture "absent"`, talk("picture absent")},
		{`maps.a: there is no music "absent"`, world("S", `music = "absent"`)},
		{`maps.a: things.x: nothing sets the flag "opne"`, talk("set open; if opne; heal; end")},
		{`maps.b: the map cannot be reached`, world("S#") + mapOf("b", "S", `joins.west = "a"`)},
		{`maps.a: things.p: it cannot be reached`, world("Sx.p", parcel, `things.x = {at = "x", look = "kid"}`)},
		{`maps.a: things.p: it cannot be reached`, world("S//. #p##", parcel)},
		{`maps.a: a player who comes to 0,2 can never get back to a town`, world("S _ .")},
		{`maps.a: a player who comes to 2,0 can never get back to a town`, world("S>.")},
		{`maps.a: wild.gras: no tile of the map has wild = "gras"`, world("S,", `wild.gras = ["cub 2 1"]`)},
		{`species.cub: it cannot be had by catching, gift, evolution or trade`, mapOf("a", "S,", `wild.grass = ["bear 2 1"]`)},
	} {
		region, err := compile(t, c.records)
		must(t, err)
		if got := fmt.Sprint(region.Check(resources)); got != "["+c.want+"]" {
			t.Errorf("got %s, want [%s]", got, c.want)
		}
	}
}
