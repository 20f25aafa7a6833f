package game

import (
	"image"
	"slices"
	"testing"
)

// asking starts a shell in which any press or click opens a question, and counts the times that it is agreed to.
func asking() (r *rig, agreed *int, agree image.Point) {
	agreed = new(int)
	r = start(func(f *Frame) {
		if f.Button(f.Bounds(), "open", true) {
			f.Push(Ask("sure?", "agree", func(*Frame) { *agreed++ }))
		}
	})
	for range resizeTicks {
		r.send(Devices{})
	}
	r.press("Enter")
	agree = r.Inspect().Controls[1].Centre
	r.press("Escape")
	return r, agreed, agree
}

func TestNoRunOfOneButtonAgreesToAQuestion(t *testing.T) {
	for name, press := range map[string]func(spot image.Point) Devices{
		"Confirm": func(spot image.Point) Devices { return Devices{Pressed: []string{"Enter"}, Mouse: spot} },
		"clicks":  func(spot image.Point) Devices { return Devices{Clicked: true, Mouse: spot} },
	} {
		r, agreed, spot := asking()
		r.send(Devices{Mouse: spot})
		for i := range 20 {
			r.send(press(spot))
			r.send(Devices{Mouse: spot.Add(image.Pt(i%3, i%2))}) // a hand trembles
		}
		if *agreed > 0 {
			t.Errorf("%s agreed %d times", name, *agreed)
		}
	}
}

func TestADirectionThatWasAlreadyHeldDoesNotReachAgreement(t *testing.T) {
	r, agreed, _ := asking()
	for tick := range 200 {
		d := Devices{Window: image.Pt(640, 480), Held: []string{"ArrowRight"}}
		if tick%20 == 10 {
			d.Pressed = []string{"Enter"}
		}
		r.Tick(d)
	}
	if *agreed > 0 {
		t.Errorf("agreed %d times", *agreed)
	}
}

func TestAQuestionIsAgreedToByMovingToIt(t *testing.T) {
	r, agreed, spot := asking()
	r.press("Enter", "ArrowRight", "Enter")
	r.send(Devices{Clicked: true, Mouse: spot})
	r.send(Devices{Clicked: true, Mouse: spot})
	if *agreed != 1 || !slices.Contains(r.Inspect().Texts, "shell.aim_first") {
		t.Fatalf("agreed %d times, and shows %q", *agreed, r.Inspect().Texts)
	}
	r.send(Devices{Clicked: true, Mouse: spot.Add(image.Pt(20, 0))})
	if *agreed != 2 {
		t.Errorf("agreed %d times", *agreed)
	}
}

func TestAnIrreversibleControlIsPressedOnceForEachMoveToIt(t *testing.T) {
	presses := 0
	r := start(func(f *Frame) {
		f.Irreversible("only")
		if f.Button(Rect(20, 20, 60, 20), "only", true) {
			presses++
		}
	})
	r.press("Enter", "Enter", "ArrowDown", "Enter", "Enter", "Enter", "ArrowUp", "Enter", "Enter")
	if presses != 2 {
		t.Errorf("pressed %d times", presses)
	}
}
