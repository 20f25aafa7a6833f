package battle

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func encoded(t testing.TB, report Report) string {
	t.Helper()
	text, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// received reads a report as it is after crossing a network.
func received(t testing.TB, r *Rules, to Audience, known View, report Report) View {
	t.Helper()
	var arrived Report
	text := encoded(t, report)
	if err := json.Unmarshal([]byte(text), &arrived); err != nil {
		t.Fatal(err)
	}
	view, err := r.Read(to, known, arrived)
	if err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return view
}

var allSheets = [...]Sheets{SheetsOpen, SheetsPreview, SheetsClosed}

func TestReportsAddUpToTheWholeViewAndAgreeWithTheirEvents(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for seed := range 18 {
			sheets, to := allSheets[seed%3], Audience(seed/3%3)
			b, events := started(t, r, randomSetup(r, seed))
			dice := scrambledChance(seed, 1)
			var since *Battle
			var view View
			var picture Tableau
			var history, told []Event
			var room ReportRoom
			for {
				report := b.Report(to, sheets, since, events)
				if lent := b.ReportInto(&room, to, sheets, since, events); !reflect.DeepEqual(lent, report) {
					t.Fatalf("seed %d, step %d: a used room gives\n%+v\nand a new one\n%+v", seed, b.Steps(), lent, report)
				}
				history, told = append(history, events...), append(told, report.Events...)
				view = received(t, r, to, view, report)
				if whole, _ := r.Read(to, View{}, b.Report(to, sheets, nil, nil)); !reflect.DeepEqual(view, whole) {
					t.Fatalf("seed %d, step %d: updates give\n%+v\nand the whole is\n%+v", seed, b.Steps(), view, whole)
				}
				for _, e := range report.Events {
					picture.Apply(e)
				}
				if wrong := picture.disagreement(view); wrong != "" {
					t.Fatalf("seed %d, step %d: %s", seed, b.Steps(), wrong)
				}
				all := b.View()
				all.Audience = to
				if sheets == SheetsOpen && !reflect.DeepEqual(view, all) {
					t.Fatalf("seed %d, step %d: open sheets give\n%+v\nand the battle is\n%+v", seed, b.Steps(), view, all)
				}
				if b.Result() != Undecided || b.Steps() == 80 {
					break
				}
				choices := randomChoices(b, &dice)
				if to != Spectators {
					choices[to] = NewAI(Skilled, seed).ChooseFrom(r, view, report.Options)
				}
				since = new(*b)
				events = stepped(t, b, choices)
			}
			if !reflect.DeepEqual(b.Report(to, sheets, nil, history).Events, told) {
				t.Fatalf("seed %d: a latecomer is told other events", seed)
			}
		}
	})
}

func TestAPreviewTellsWhatTheSheetsAllow(t *testing.T) {
	r := testRules(t, 2)
	setup := randomSetup(r, 1)
	setup.Rule.ForceLevel = 30
	for _, sheets := range allSheets {
		report, err := r.Preview(0, sheets, setup)
		if err != nil {
			t.Fatal(err)
		}
		view := received(t, r, 0, View{}, report)
		expect(t, "own lead", view.Sides[0].Party[0].Species, setup.Teams[0][0].Species)
		expect(t, "foes", len(view.Sides[1].Party), MaxParty)
		for _, foe := range view.Sides[1].Party {
			named := slices.ContainsFunc(setup.Teams[1], func(c Creature) bool { return c.Species == foe.Species })
			expect(t, "species and level", named && foe.Level == 30, sheets != SheetsClosed)
			expect(t, "moves and stats", len(foe.Moves) > 0 || foe.Stats.Atk > 0, sheets == SheetsOpen)
		}
		for _, strength := range []Strength{Novice, Skilled, Master} {
			if _, err := Reorder(setup.Teams[0], NewAI(strength, 1).Order(r, view)); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestAnOrderNamesEachMemberOnce(t *testing.T) {
	team := []Creature{{Species: "a"}, {Species: "b"}, {Species: "c"}}
	for _, order := range [][]int{nil, {0, 1}, {0, 1, 1}, {0, 1, 3}, {-1, 0, 1}, {0, 1, 2, 0}} {
		_, err := Reorder(team, order)
		expect(t, "refused", errors.Is(err, ErrIllegalOrder), true)
	}
	ordered, _ := Reorder(team, []int{2, 0, 1})
	expect(t, "order", ordered[0].Species+ordered[1].Species+ordered[2].Species, "cab")
}

func TestAPercentageIsNoneOrAllOnlyWhenItIs(t *testing.T) {
	for hp, want := range map[int]int{0: 0, 1: 1, 350: 50, 699: 99, 700: 100} {
		expect(t, "percentage", percentOf(hp, 700), want)
	}
}

// TestABadReportIsRefusedOrHarmless puts other values in honest reports, and plays from those that pass.
func TestABadReportIsRefusedOrHarmless(t *testing.T) {
	value := regexp.MustCompile(`-?\d+|"[^"]*"[,\]}]|true`)
	refused, passed := 0, 0
	for seed := range 60 {
		in := inventor{chance: scrambledChance(seed, 4), engine: 1 + seed%2}
		r := compiled(t, in.dataset())
		b, events := started(t, r, Setup{Teams: [2][]Creature{in.team(r), in.team(r)}})
		for ; b.Result() == Undecided && b.Steps() < 12; events = stepped(t, b, eagerChoices(b, &in.chance)) {
			honest := b.Report(0, allSheets[seed%3], nil, events)
			received(t, r, 0, View{}, honest)
			text := encoded(t, honest)
			places := value.FindAllStringIndex(text, -1)
			for range 4 {
				at := places[in.below(len(places))]
				other := in.one("0", "-1", "1", "5", "7", "255", "65535", "99999999999")
				switch text[at[0]] {
				case '"':
					at = []int{at[0], at[1] - 1}
					other = strconv.Quote(in.one("", "x", "m0", "slp", "charging", "bound", "delayed", "encore", "pass", "move 3", "switch 0"))
				case 't':
					other = "false"
				}
				var bad Report
				if json.Unmarshal([]byte(text[:at[0]]+other+text[at[1]:]), &bad) != nil {
					continue
				}
				view, err := r.Read(0, View{}, bad)
				if errors.Is(err, ErrBadReport) {
					refused++
					continue
				}
				passed++
				if c := NewAI(Skilled, seed).ChooseFrom(r, view, bad.Options); !slices.Contains(bad.Options, c) {
					t.Fatalf("seed %d: %v is not among %v", seed, c, bad.Options)
				}
				NewAI(Skilled, seed).Order(r, view)
			}
		}
	}
	if refused < 100 || passed < 100 {
		t.Errorf("%d were refused and %d passed", refused, passed)
	}
	r := testRules(t, 1)
	b, _ := started(t, r, randomSetup(r, 1))
	_, err := r.Read(0, View{}, b.Report(0, SheetsPreview, b, nil))
	expect(t, "an update with no whole view before it", errors.Is(err, ErrBadReport), true)
}
