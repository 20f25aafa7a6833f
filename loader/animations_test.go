package loader

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/animation"
	"linklings/battle"
)

func TestEveryMoveHasAnAnimationAndASoundOfItsOwn(t *testing.T) {
	for _, edition := range assets.Editions() {
		content, looks := must(Edition(edition)), map[string]string{}
		for _, move := range content.Rules.Dataset().Moves {
			written := content.data.battle.Animations[move.ID]
			if len(written.Sounds) == 0 || len(written.Particles) == 0 {
				t.Errorf("%s: %s has no sound or nothing to see", edition, move.ID)
			}
			look := string(must(json.Marshal(written.Particles)))
			if looks[look] != "" {
				t.Errorf("%s: %s looks like %s", edition, move.ID, looks[look])
			}
			looks[look] = move.ID
		}
		if problems := newDemand(content).battle(); len(problems) > 0 {
			t.Errorf("%s: %v", edition, problems)
		}
	}
}

// force adds up what makes an attack look strong: the field taken over, shaken and lit.
func force(a *animation.Animation) (sum int) {
	if a.Background != nil && a.Background.Strength == 0 {
		sum += 3
	}
	if a.Shake != nil {
		sum += a.Shake.Size
	}
	return sum + 2*len(a.Flashes)
}

func TestAStrongMoveLooksStrongerThanAWeakOneOfItsType(t *testing.T) {
	content := must(Edition("dusk"))
	blow := func(move battle.Move) *animation.Animation {
		if later := content.Animation(move.ID + ".lands"); later != nil {
			return later
		}
		return content.Animation(move.ID)
	}
	for _, strong := range content.Rules.Dataset().Moves {
		for _, weak := range content.Rules.Dataset().Moves {
			apart := weak.Type == strong.Type && weak.Power > 0 && strong.Power >= 80 && strong.Power >= weak.Power+20
			if apart && force(blow(strong)) <= force(blow(weak)) {
				t.Errorf("%s looks no stronger than %s", strong.ID, weak.ID)
			}
		}
	}
}

func TestAModsAttackWithoutAnAnimationGetsOneByTypeAndPower(t *testing.T) {
	dir, moves := t.TempDir(), ""
	for _, power := range []int{30, 90, 250} {
		moves += fmt.Sprintf("[moves.ray%d]\ntype = 'cosmic'\npower = %[1]d\npp = 5\n", power)
	}
	install(t, dir, "rays", "", "data/rays.toml", "[types.cosmic]\ncategory = 'special'\n"+moves)
	content := normal(dir)
	if failed := failures(content); failed != "" {
		t.Fatal(failed)
	}
	last := -1
	for _, id := range []string{"ray30", "ray90", "ray250"} {
		a := content.Animation(id)
		if a == nil || a.Check() != nil || a.Particles[0].Picture != "fx.cosmic" || force(a) <= last {
			t.Fatalf("%s has %+v", id, a)
		}
		last = force(a)
	}
}

func TestAModChangesAnimationsWithoutChangingTheFingerprint(t *testing.T) {
	dir, plain := t.TempDir(), must(Edition("dawn"))
	install(t, dir, "looks", "", "data/looks.toml", `
[override.animations.nudge]
like = "breaker"
shake = {size = 1}
particles = [{picture = "fx.heart"}]
[patch.animations.singe]
flashes = [{tick = 30}]
[remove]
animations = ["nip"]`)
	content := normal(dir)
	if failures(content) != "" || content.Rules.Fingerprint() != plain.Rules.Fingerprint() {
		t.Fatalf("the fingerprint changed, or: %s", failures(content))
	}
	nudge, breaker := content.Animation("nudge"), plain.Animation("breaker")
	if len(nudge.Particles) != len(breaker.Particles)+1 || nudge.Shake.Size != 1 || *nudge.Background != *breaker.Background {
		t.Errorf("nudge is %+v", nudge)
	}
	if len(content.Animation("singe").Flashes) != 1 || len(plain.Animation("singe").Flashes) != 0 {
		t.Error("the patch is lost, or has reached the edition")
	}
	if picture := content.Animation("nip").Particles[0].Picture; picture != "fx.frost" {
		t.Errorf("without its own animation, nip shows %s", picture)
	}
	install(t, dir, "wet", "", "data/wet.toml", "[patch.moves.kiln_breath]\ntype = 'water'")
	if picture := normal(dir).Animation("kiln_breath").Particles[0].Picture; picture != "fx.water" {
		t.Errorf("a fire move that is now of water shows %s", picture)
	}
}

func TestTheManualsAnimationsLoad(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("../docs/animations.md"))), "```toml")
	example, _, _ = strings.Cut(example, "```")
	dir := t.TempDir()
	install(t, dir, "manual", "", "data/a.toml", example)
	content := normal(dir)
	problems := fmt.Sprint(newDemand(content).battle())
	if content.Animation("my_wave") == nil || strings.Contains(problems, "no picture") || strings.Contains(problems, "no sound") {
		t.Error(failures(content), problems)
	}
}

func TestABadAnimationNamesItsFileLineAndField(t *testing.T) {
	for line, want := range map[string]string{
		`particles = [{picture = "a", cuont = 2}]`:                      `particles.1.cuont: unknown key (the nearest is "count")`,
		`particles = [{count = 2}]`:                                     "particles.1.picture: is needed",
		`particles = [{picture = "a", ticks = [10, 99]}]`:               "particles.1.ticks: must be from 0 to 60",
		`particles = [{picture = "a", ticks = [10, 10]}]`:               "particles.1.ticks: must end after it starts",
		`particles = [{picture = "a", life = -1}]`:                      "particles.1.life: must be from 0 to 38",
		`particles = [{picture = "a", count = 200}, {picture = "a"}]`:   "particles.2.count: an animation's particles may add up to 200",
		`particles = [{picture = "a", from = "sky"}]`:                   `particles.1.from: "sky" is not one of`,
		`particles = [{picture = "a", to = "foe 9999,0"}]`:              `particles.1.to: "foe 9999,0" is not a place`,
		`beams = [{colour = "red"}]`:                                    `beams.1.colour: "red" is not a colour`,
		`rings = [{colour = "#ffffff"}]`:                                "rings.1.radius: is needed",
		`user = [{do = "dance"}]`:                                       `user.1.do: "dance" is not one of`,
		`foe = [` + strings.Repeat(`{do = "hop"},`, 17) + `]`:           "foe: there may be 16 at most",
		`flashes = [{tick = 0}, {tick = 19}]`:                           "flashes.2.tick: must be at least 20 after the flash before it",
		`shake = {size = 50}`:                                           "shake.size: must be from 1 to 8",
		`like = "braker"`:                                               `like: there is no such animation (the nearest is "breaker")`,
		`like = "mine"`:                                                 "like: mine is itself like mine",
		`like = "breaker"` + "\nparticles = [{picture='a', count=200}]": "like: with the parts of breaker, particles.",
	} {
		dir := t.TempDir()
		install(t, dir, "bad", "", "data/bad.toml", "[animations.mine]\n"+line)
		if got := failures(normal(dir)); !strings.Contains(got, "data/bad.toml:2: animations.mine."+want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestCheckFindsWhatAnAnimationLacks(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "typos", "", "data/a.toml", "[animations.nudg]\nsounds = [{name = 'honk'}]\nparticles = [{picture = 'goose'}]")
	got := fmt.Sprint(newDemand(normal(dir)).battle())
	for _, want := range []string{`no picture "goose"`, `no sound "honk"`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
