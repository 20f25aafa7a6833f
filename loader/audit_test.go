package loader

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/mods"
)

// What only one edition reads is in their common layer, so a remark must hold on both, as for a mod.
func TestTheEditionsHoldNothingIdle(t *testing.T) {
	held := map[string]int{}
	for _, edition := range assets.Editions() {
		c := must(Edition(edition))
		if problems := c.Problems(); problems != nil {
			t.Errorf("%s: %v", edition, problems)
		}
		for _, remark := range c.remarks(func(string) bool { return false }) {
			w := c.fold.records[remark.Kind][remark.ID].writes[0]
			text := w.remarkf(splitField(remark.Field), "%s", remark.Reason).Error()
			held[text]++
			other := must(Edition(assets.Editions()[0])).fold.records[remark.Kind][remark.ID]
			// 1.0.0 had these, so mods may name them.
			unusedButOffered := slices.Contains([]string{"gate_blue", "gate_red", "hall_sheaf", "menhir"}, remark.ID) || remark.Field == "things.before"
			if (held[text] > 1 || other == nil) && !unusedButOffered {
				t.Errorf("%s: %s", edition, text)
			}
		}
	}
}

// expectFindings wants each line of want to begin one finding, and no other findings.
func expectFindings(t *testing.T, dir, folder, want string) {
	t.Helper()
	problems, err := Check(dir, must(mods.Open(mods.Split(folder))))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.TrimSpace(want)) {
		start, end, _ := strings.Cut(strings.TrimSpace(line), "…")
		at := slices.IndexFunc(problems, func(p error) bool { return strings.HasPrefix(p.Error(), start) && strings.HasSuffix(p.Error(), end) })
		if at < 0 {
			t.Errorf("lacks: %s", strings.TrimSpace(line))
			continue
		}
		problems = slices.Delete(problems, at, at+1)
	}
	for _, problem := range problems {
		t.Errorf("also: %v", problem)
	}
}

func audited(t *testing.T, manifest, want string, files ...string) {
	t.Helper()
	dir := t.TempDir()
	install(t, dir, "m", manifest, files...)
	expectFindings(t, dir, filepath.Join(dir, "mods", "m"), want)
}

const onDusk = "games = [\"dusk\"]\n"

func TestModsThatPassedAsSoundIn100(t *testing.T) {
	for name, want := range map[string]string{
		"big-sprite": `art/kindlet.png: the picture "kindlet" is 160x160, but a creature is 64x64`,
		"japanese":   `text/ja/a.toml:1: language.name: nothing that the mod brings can draw`,
		"ignored-param": `data/a.toml:4: moves.singe.params.statuses: the effect "drain" never reads this; it reads needs_sleep
			data/a.toml:3: moves.singe.effect_chance: the effect "drain" leaves nothing to this chance`,
	} {
		expectFindings(t, t.TempDir(), filepath.Join("testdata", "unsound", name), want)
	}
}

func TestCheckFindsIdleBattleData(t *testing.T) {
	audited(t, onDusk, `
		data/a.toml:2: moves.nudge.params.divisor: the effect "damage" never reads this; it reads no parameters
		data/a.toml:3: moves.singe.effect_chance: "damage_status" adds nothing to a hit without an effect_chance
		data/a.toml:4: moves.mend.power: the effect "heal" never reads this
		data/a.toml:4: moves.mend.high_crit: the effect "heal" makes no critical hits
		data/a.toml:4: moves.mend.flags: "double_air" is only for an attack
		data/a.toml:5: moves.puff.rules: in rule 1, "move type fire" can never hold
		data/a.toml:5: moves.puff.rules: in rule 1, "power 100%" changes nothing
		data/a.toml:6: moves.zap: no species has this move
		data/a.toml:7: items.snack_pouch.params.amount: the effect "regenerate" never reads this
		data/a.toml:8: species.zipwit.base.spc: has no effect in dusk, where engine 2 reads base.spa and base.spd instead
		data/a.toml:9: species.kindlet.evolutions: it never becomes pyrondo, since it becomes cindercoil first
		data/a.toml:10: species.sploop.evolutions: it never becomes zipwit, since there is no item "moon_rock"
		data/a.toml:11: species.frondle.catch_rate: is from 1 to 255
		data/a.toml:11: species.frondle.number: is also that of
		data/a.toml:12: types.void: no species or move has this type
		data/a.toml:12: types.void.against: the row for fire changes nothing
		data/a.toml:12: types.void.traits: only engine 1 reads "earthed"
		data/a.toml:13: rulesets.mine.sure_hits: only engine 1 reads this
		data/a.toml:14: moves.breaker.type: the patch changes nothing
		data/a.toml:14: moves.breaker.powr: there is nothing to delete (the nearest is "power")
		data/a.toml:15: moves.tease: the patch is empty
		data/a.toml:16: animations.singee: there is no such move (the nearest is "singe")
		data/a.toml:16: animations.singee.user.1.colour: only "tint" and "blink" have a colour
		data/a.toml:17: animations.singe.charge: is played only for a move whose effect is "charge"
		data/a.toml:18: animations.event.hitt: there is no such event (the nearest is "event.hit")
		data/a.toml:19: animations.nudge.particles.1.spin: does nothing without a radius
		data/a.toml:19: animations.nudge.particles.1.picture: there is no picture "fx.splsh" (the nearest is "fx.…")`,
		"data/a.toml", `
		patch.moves.nudge.params.divisor = 3
		patch.moves.singe.effect_chance = 0
		patch.moves.mend = {power = 10, high_crit = true, flags = ["double_air"]}
		patch.moves.puff.rules = [{when = "attack", if = "move type fire", do = "power 100%"}]
		moves.zap = {type = "fire", power = 10, pp = 5}
		patch.items.snack_pouch.params.amount = 3
		patch.species.zipwit.base.spc = 99
		patch.species.kindlet.evolutions.append = [{into = "pyrondo", level = 50}]
		patch.species.sploop.evolutions.append = [{into = "zipwit", item = "moon_rock"}]
		patch.species.frondle = {catch_rate = 300, number = 20}
		types.void = {category = "special", traits = ["earthed"], against = [{defend = "fire", tenths = 10}]}
		rulesets.mine.sure_hits = true
		patch.moves.breaker = {type = "water", powr.delete = true}
		patch.moves.tease = {}
		animations.singee.user = [{do = "hop", colour = "#ffffff"}]
		animations."singe.charge" = {}
		animations."event.hitt" = {}
		override.animations.nudge.particles = [{picture = "fx.splsh", spin = 90}]`,
		"text/en/a.toml", "move.zap = \"Zap\"\ntype.void = \"Void\"\nruleset.mine = \"Mine\"")
}

func TestWhatOneEngineIgnoresIsIdleOnlyInAModForThatEngine(t *testing.T) {
	const data = `patch.moves.singe.flags = ["hits_air"]` + "\n" + `patch.species.zipwit = {gender_ratio = "none", base = {spc = 99, spa = 98, spd = 97}}`
	audited(t, "", "", "data/a.toml", data)
	audited(t, `games = ["dawn"]`, `
		data/a.toml:1: moves.singe.flags: only engine 2 reads "hits_air"
		data/a.toml:2: species.zipwit.gender_ratio: only engine 2 reads this
		data/a.toml:2: species.zipwit.base.spa: engine 1 reads base.spc instead
		data/a.toml:2: species.zipwit.base.spd: engine 1 reads base.spc instead`, "data/a.toml", data)
}

func TestCheckFindsIdleAdventureData(t *testing.T) {
	audited(t, onDusk, `
		data/a.toml:2: tiles.moss: no map or tileset has this tile
		data/a.toml:2: tiles.moss.wild: nothing is met without a rate
		data/a.toml:2: tiles.moss.shift: moves only a tile that stands
		data/a.toml:3: tilesets.bog: no map has this tileset
		data/a.toml:3: tilesets.bog.legend.ab: a legend's key is one character
		data/a.toml:3: tilesets.bog: there is no picture "medow" (the nearest is "meadow")
		data/a.toml:4: scripts.lost: nothing runs this script
		data/a.toml:4: scripts.lost.run: what follows "stop" is never run
		data/a.toml:4: scripts.lost.run: nothing tests the flag "opened"
		data/a.toml:4: scripts.lost.run: no mod's Lua serves the command "pay"
		data/a.toml:4: scripts.lost: nothing sets the flag "opend" (the nearest is "opened")
		data/a.toml:4: scripts.lost: there is no music "doorr" (the nearest is "door")
		data/a.toml:5: shops.stall: no script opens it
		data/a.toml:6: trainers.bo: no thing is this trainer
		data/a.toml:7: items.fluff: no shop, thing or script gives this item
		data/a.toml:7: items.fluff.use: only heal, cure, revive and pp combine
		data/a.toml:7: items.fluff.use: no species evolves by this item
		data/a.toml:9: maps.hearthwick.spot: is off the region map
		data/a.toml:10: maps.hearthwick.legend.Q: the rows have no such character
		data/a.toml:11: maps.hearthwick.things.ann.spin: is only for a person
		data/a.toml:11: maps.hearthwick.things.ann.sight: is only for a trainer
		data/a.toml:11: maps.hearthwick.things.ann.hidden: hides only an item
		data/a.toml:12: maps.hearthwick.things.bob.picture: is not drawn
		data/a.toml:11: maps.hearthwick.things.ann.at: ann is always in the way of bob, at 24,15
		data/a.toml:12: maps.hearthwick.things.bob.at: ann is always in the way of bob, at 24,15
		data/a.toml:13: maps.hearthwick.things.c: it does nothing, and nothing names it
		text/en/a.toml:3: trainer.bo.before: nothing reads this key`,
		"data/a.toml", `
		tiles.moss = {picture = "grass", wild = "grass", shift = [1, 1]}
		tilesets.bog = {backdrop = "medow", legend.ab = "grass"}
		scripts.lost.run = "set opened; call pay; if opend; sound doorr; end; stop; heal"
		shops.stall.sells = ["tonic"]
		trainers.bo = {look = "boy", team = ["zipwit 3"]}
		items.fluff.use = "heal 5, evolve"
		[patch.maps.hearthwick]
		spot = [400, 10]
		legend.Q = "grass"
		things.ann = {at = "24,15", picture = "sign", talk = "heal", spin = true, sight = 2, hidden = true}
		things.bob = {at = "24,15", look = "boy", picture = "sign", talk = "heal"}
		things.c = {at = "23,15"}`,
		"text/en/a.toml", "item.fluff = \"Fluff\"\ntrainer.bo.name = \"Bo\"\ntrainer.bo.before = \"Hi\"\ntrainer.bo.lost = \"Oh\"")
}

func TestCheckFindsIdleAndIllFittingMedia(t *testing.T) {
	var boxed bytes.Buffer
	if err := png.Encode(&boxed, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
		t.Fatal(err)
	}
	audited(t, onDusk, `
		art/kindlet_back.png: nothing uses the picture "kindlet_back" (the nearest is "kindlet.back")
		art/Sploop.png: nothing uses the picture "Sploop" (the nearest is "sploop")
		art/zipwit.png: the picture "zipwit" has no clear background
		art/zipwit.asleep.png: the picture "zipwit.asleep" is not drawn without "zipwit.idle"
		art/frondle.icon.png: the picture "frondle.icon" is 64x64, but a creature's icon is 32x32
		art/frondle.idle.png: the picture "frondle.idle" is 200x64, which is not a whole number of square frames
		art/boy.sheet.png: the picture "boy.sheet" is 48x72, but a sheet of 3 by 4 frames is 48x96
		art/grass.png: the picture "grass" is 32x32, but a flat tile is 16x16
		art/grass.edge.png: the picture "grass.edge" is not drawn without "grass.hole"
		art/tree.png: the picture "tree" is 128x128, but a standing tile of 2x2 cells
		art/meadow.png: the picture "meadow" is 320x180, but a backdrop is 320x136
		art/item.tonic.png: the picture "item.tonic" is 16x16, but an item's icon is 12x12
		art/badge.fire.png: the picture "badge.fire" is 16x16, but a type's badge is 9x9
		art/fx.fire.png: the picture "fx.fire" is 30x11, which is not a whole number
		art/pip.png: the picture "pip" is 64x64, but the one that it replaces is 7x7
		art/font.ab.png: nothing uses the picture "font.ab"
		art/font.Ж.png: the picture "font.Ж" is 32x32, but a letter
		art/a.art:3: the game's "kindlet.eye" is baked into "kindlet"
		art/a.art:1: nothing in the mod is painted with the ramp "moss"
		data/a.toml:1: pictures.puffet.colours.#010203: the picture has no such colour (the nearest is "#
		data/a.toml:2: pictures.tuffle.over: at 90,0 it lies outside the picture
		data/a.toml:3: music.title: the patch changes nothing
		data/a.toml:4: pictures.arrow: the game's own screens show this
		data/a.toml:4: text.modtab.delete: the game's own screens show this
		music/battle.wlid.score: nothing plays "battle.wlid" (the nearest is "battle.wild")
		music/cry.kindlett.score: nothing plays "cry.kindlett" (the nearest is "cry.kindlet")
		music/coin.score: it loops, so as an effect it never ends
		music/coin.score: no play or loop line names the section "b"
		music/coin.score: the voice "mute" plays no notes
		music/hall.score: it is too loud
		sprites/kindlet.png: nothing reads a picture here; move it into art/
		data/more.tml: nothing reads this: data/ is for .toml files
		data/empty.toml: there is nothing in it
		sounds/boing.wav: nothing plays this`,
		"art/kindlet_back.png", painted(64, 64), "art/Sploop.png", painted(64, 64), "art/zipwit.png", boxed.String(), "art/zipwit.asleep.png", painted(64, 64),
		"art/frondle.icon.png", painted(64, 64), "art/frondle.idle.png", painted(200, 64), "art/boy.sheet.png", painted(48, 72),
		"art/grass.png", painted(32, 32), "art/grass.edge.png", painted(24, 24), "art/tree.png", painted(128, 128), "art/meadow.png", painted(320, 180),
		"art/item.tonic.png", painted(16, 16), "art/badge.fire.png", painted(16, 16), "art/fx.fire.png", painted(30, 11), "art/pip.png", painted(64, 64),
		"art/font.ab.png", painted(5, 9), "art/font.Ж.png", painted(32, 32),
		"art/a.art", "ramp moss 000000 111111 222222 333333 444444\nkey k=ink0\ngrid kindlet.eye\nkk\nend",
		"data/a.toml", `patch.pictures.puffet.colours = {"#010203" = "#ffffff"}
			patch.pictures.tuffle = {over = "sign", x = 90}
			patch.music.title = {}
			remove = {pictures = ["arrow"], text = ["modtab.delete"]}`,
		"music/battle.wlid.score", jig, "music/cry.kindlett.score", jig,
		"music/coin.score", "voice a sine\nvoice mute sine\nsection a\na c4\nsection b\na d4\nloop a",
		"music/hall.score", "voice a pulse level=100\nvoice b pulse level=100\na c4:4\nb c4:4",
		"sprites/kindlet.png", painted(64, 64), "data/more.tml", "", "data/empty.toml", "# later", "sounds/boing.wav", "",
		// These are as the docs have them.
		"art/sploop.back.png", painted(64, 64), "art/sploop.idle.png", painted(144, 72), "art/sploop.shiny.png", painted(64, 64), "art/font.ж.png", painted(5, 9),
		"art/panel.card.png", painted(15, 15), "art/path.3.png", painted(16, 16), "music/cry.sploop.score", jig, "music/battle.wild.score", jig,
		"README.md", "", "screenshot.png", "", "logo.png", "", "art/kindlet.aseprite", "", "art/CREDITS.txt", "")
}

func TestCheckFindsIdleTextScriptsAndOptions(t *testing.T) {
	audited(t, onDusk+`entry = "main.lua"
		author = "さくら"
		permissions = ["commands", "dialogue"]
		options.gap = {label = "Gap", default = 1, min = 0, max = 3}
		options.pace = {label = "Pace", default = true}`, `
		text/en/a.toml:1: move.sing: nothing reads this key (the nearest is "move.singe")
		text/en/a.toml:2: mods.gone: the game gives it no {nmae} (the nearest is "name")
		text/en/a.toml:3: move.nudge: is the same as the entry that it replaces
		text/en/a.toml:4: species.zipwit: is empty
		text/en/a.toml:5: m.hello: the game gives it no {playr} (the nearest is "player")
		moves.puff: text "move.puff" is wider than its 120 pixels
		text/fr/a.toml:1: modtab.needs: it leaves out {need}
		text/fr/a.toml:2: modtab.on: {edition} would show an id, where the game's entry has {edition:edition}
		text/english: no language has this code
		mod.toml:6: author: nothing that the mod brings can draw
		mod.toml:7: permissions: no script needs "dialogue"
		mod.toml:9: options.pace: no script reads mod.options.pace
		main.lua:3: there is no mod.options.gapp (the nearest is "gap")
		main.lua:3: there is no game.partyy (the nearest is "party")
		main.lua:4: there is no text "m.helo" (the nearest is "m.hello")
		main.lua: no event script has "call idle"
		lib/spare.lua: no script requires this`,
		"text/en/a.toml", `move.sing = "Sing"
			mods.gone = "{nmae}"
			move.nudge = "Nudge"
			species.zipwit = ""
			m.hello = "Hello, {playr}."
			move.puff = "A name that goes on for far too long a time"
			m.line1 = "Hello, {player}."
			about.move.mend = "Flavour."`,
		"text/fr/a.toml", "modtab.needs = \"Parti.\"\nmodtab.on = \"Dans {edition}\"", "text/english/a.toml", `move.singe = "x"`,
		"main.lua", `require("lib.dice") -- and pace
			mod.command("idle", function(n)
				local _ = mod.options.gap, mod.options.gapp, game.partyy()
				if n then return "say m.helo" end
				return "say m.line" .. n
			end)`, "lib/dice.lua", "", "lib/spare.lua", "")
}

func TestCheckPassesWhatWorks(t *testing.T) {
	audited(t, onDusk+`entry = "main.lua"`, `main.lua:2: there is no item "tonik" (the nearest is "tonic")`,
		"data/a.toml", `goals.thrift = {order = 1, done = "money>=9999", route = ["study.keeper"]}`,
		"text/en/a.toml", `goal.thrift = "Save up, {player}."`,
		"text/fr/a.toml", "goal.starter = \"Va, {player}.\"\ntalk.hearthwick.sign = \"Salut, {player}.\"",
		"main.lua", `local function kind() return "wild" end
			mod.on("heal", function() print(kind(), game.count("tonik")) end)`)
}

func TestAnUnknownCommandSuggestsTheNearest(t *testing.T) {
	for script, meant := range map[string]string{"sya hello": "say", "if yes; heal; esle; stop; end": "else", "giev tonic": "give"} {
		dir := t.TempDir()
		install(t, dir, "m", "", "data/a.toml", fmt.Sprintf("scripts.mine.run = %q", script))
		if got := failures(normal(dir)); !strings.Contains(got, fmt.Sprintf("the nearest is %q", meant)) {
			t.Errorf("%s: %s", script, got)
		}
	}
}
