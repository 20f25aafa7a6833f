package pilot

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/game/world"
	"linklings/loader"
)

// A lightRoom is a room of the Prismary as it is drawn.
type lightRoom struct {
	bounds  image.Rectangle
	objects map[image.Point]string // what stands there: its picture, less "prismary."
	beams   map[image.Point]string // by colour
}

func lightRoomOf(g *world.Adventure, bounds image.Rectangle) lightRoom {
	room := lightRoom{bounds, map[image.Point]string{}, map[image.Point]string{}}
	for _, s := range g.Scenery() {
		if !strings.HasPrefix(s.Picture, "tid.") { // posts and their cords
			room.objects[s.Foot.Sub(image.Pt(0, 1)).Div(world.CellSize)] = strings.TrimPrefix(s.Picture, "prismary.")
		}
	}
	for _, turf := range g.AppendGround(nil, bounds) {
		if colour, isBeam := strings.CutPrefix(turf.Picture, "prismary.beam."); isBeam {
			room.beams[turf.Cell] = colour
		}
	}
	return room
}

// shine follows a ray, and adds its colour to each bare cell and eye that it comes to.
func (r lightRoom) shine(lit map[image.Point][]string, from, way image.Point, colour string) {
	for at := from.Add(way); at.In(r.bounds); at = at.Add(way) {
		kind, sort, _ := strings.Cut(r.objects[at], ".")
		switch {
		case kind == "":
			lit[at] = append(lit[at], colour)
		case kind == "pane":
			colour = sort
		case sort == "rising":
			way = image.Pt(-way.Y, -way.X)
		case sort == "falling":
			way = image.Pt(way.Y, way.X)
		case kind == "eye":
			lit[at] = append(lit[at], colour)
			return
		case kind == "prism" && colour == "white":
			r.shine(lit, at, image.Pt(way.Y, -way.X), "rose")
			r.shine(lit, at, image.Pt(-way.Y, way.X), "blue")
			colour = "gold"
		default:
			return
		}
	}
}

// check holds the beams and eyes that are drawn to the light of the lamp.
func (r lightRoom) check(t *testing.T, way image.Point) {
	t.Helper()
	lit, beams := map[image.Point][]string{}, map[image.Point]string{}
	for at, object := range r.objects {
		if object == "lamp" {
			r.shine(lit, at, way, "white")
		}
	}
	for at, colours := range lit {
		if r.objects[at] != "" {
			continue
		}
		beams[at] = colours[0]
		if slices.ContainsFunc(colours, func(c string) bool { return c != colours[0] }) {
			beams[at] = "white"
		}
	}
	if !maps.Equal(beams, r.beams) {
		t.Errorf("the beams are %v, want %v", r.beams, beams)
	}
	mixes := map[string]string{"blue rose": "violet", "blue gold": "green"}
	for at, object := range r.objects {
		eye, isEye := strings.CutPrefix(object, "eye.")
		wants, awake := strings.CutSuffix(eye, ".lit")
		gets := strings.Join(slices.Sorted(slices.Values(lit[at])), " ")
		if isEye && awake != (gets == wants || mixes[gets] == wants) {
			t.Errorf("%s gets %q", object, gets)
		}
	}
}

func turnedMirrors(content *loader.Content, room string) (flags []string) {
	for id, thing := range content.World().Data().Maps[room].Things {
		if strings.HasSuffix(id, "_turned") {
			flags = append(flags, thing.If)
		}
	}
	slices.Sort(flags)
	return flags
}

func TestPrismaryBeamsObeyItsGlass(t *testing.T) {
	content := edition(t, "dawn")
	// A save from other maps would be moved out of the puzzle.
	digest := NewDirect(t, content.World(), &world.State{}, *seed).Adventure().State().Maps
	right, up := image.Pt(1, 0), image.Pt(0, -1)
	for room, way := range map[string]image.Point{"prismary_porch": right, "prismary_tints": right, "prismary_fan": up, "prismary_well": up} {
		plan, mirrors := content.World().Plan(room), turnedMirrors(content, room)
		door := plan.Things[slices.IndexFunc(plan.Things, func(thing world.PlanThing) bool { return thing.ID == "door" })].Cells[0]
		state := &world.State{Place: world.Place{Map: room, X: door.X, Y: door.Y, Facing: world.Up}, Maps: digest}
		g := NewDirect(t, content.World(), state, *seed).Adventure()
		if len(mirrors) < 3 || g.State().Place.Map != room {
			t.Fatalf("%s has the mirrors %q, and the player is at %v", room, mirrors, g.State().Place)
		}
		for turned := range 1 << len(mirrors) {
			for i, flag := range mirrors {
				g.State().Flags[flag] = turned >> i & 1
			}
			lightRoomOf(g, plan.Bounds).check(t, way)
			if t.Failed() {
				t.Fatalf("in %s, with %v", room, g.State().Flags)
			}
		}
	}
}

func TestAPuddleInBoltHallTakesTheCharge(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	maps.Copy(v.Adventure().State().Flags, map[string]int{"tid_ferries": 1, "smalt_laughed": 1, "smalt_jar1": 0, "smalt_jar2": 0})
	v.Adventure().State().Place = world.Place{Map: "smalt_hall", X: 10, Y: 13, Facing: world.Up}
	v.Reload()
	v.call("smalt_hall.carpet", "smalt_hall.puddles")
	v.wantHeard("talk.smalt_hall.earthed")
	if v.call("smalt_hall.jar1").Flags["smalt_jar1"] != 0 {
		t.Error("a jar was filled with no charge")
	}
	if v.call("smalt_hall.carpet", "smalt_hall.jar1").Flags["smalt_jar1"] == 0 {
		t.Error("a charge that was carried dry did not fill the jar")
	}
}

func TestTheHoopOpensThreePlacesInRoundvale(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	prizes := []string{"vale_eyrie.golden_acorn", "vale_flue.golden_acorn", "vale_bottom.sandwich"}
	delete(v.Adventure().State().Bag, "grapple_hoop")
	for _, flag := range []string{"crake_delved", "moonspar_lit"} {
		v.Adventure().State().Flags[flag] = 1
	}
	for _, place := range prizes {
		if _, found := v.Adventure().Route(place); found {
			t.Errorf("%s can be reached without the hoop", place)
		}
	}
	v.Adventure().State().Bag["grapple_hoop"] = 1
	v.call(prizes...)
	if bag := v.call("vale_bottom.clerk", "hearthwick.landing").Bag; bag["golden_acorn"] != 2 || bag["star_ring"] != 1 {
		t.Errorf("came home with %v", bag)
	}
}
