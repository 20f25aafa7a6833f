package battle

import (
	"encoding/json"
	"reflect"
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
		for seed := range 45 {
			sheets, to := allSheets[seed%3], Audience(seed/3%3)
			b, events := started(t, r, randomSetup(r, seed))
			dice := scrambledChance(seed, 1)
			var since *Battle
			var view View
			var picture Tableau
			var history, told []Event
			for {
				report := b.Report(to, sheets, since, events)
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
