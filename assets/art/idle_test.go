package art

import (
	"image"
	"slices"
	"strings"
	"testing"
)

const pet = greys + `key k=grey0
grid pet.eye
kkkk
kkkk
kkkk
end
figure pet 16,16
idle 32
part grey flat
poly 2,12 14,12 14,16 2,16
move by 0,2
part grey flat
poly 4,2 12,2 12,10 4,10
stamp 6,4 pet.eye
end
figure moth 16,16
idle 16
move turn 30 at 9,8
group 8,8 0 1
part grey flat mirror
limb 1,0,1.2 7,0,1.2
end
`

func strip(t *testing.T, name string) (frames []*image.RGBA) {
	t.Helper()
	img, err := render(pet, name)
	if err != nil {
		t.Fatal(err)
	}
	side := img.Rect.Dy()
	for x := 0; x < img.Rect.Dx(); x += side {
		frames = append(frames, &image.RGBA{Pix: img.Pix[4*x:], Stride: img.Stride, Rect: image.Rect(0, 0, side, side)})
	}
	return frames
}

// drawn is the box round what is drawn in a part of a frame.
func drawn(frame *image.RGBA, part image.Rectangle) (box image.Rectangle) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if frame.RGBAAt(x, y).A > 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestAnIdleIsDrawnAtItsOwnSizeAndMovesOnlyWhatItIsTold(t *testing.T) {
	var tops []int
	for _, frame := range strip(t, "pet.idle") {
		if feet := drawn(frame, image.Rect(0, 33, 40, 40)); feet != image.Rect(7, 33, 33, 40) {
			t.Errorf("the feet are at %v", feet)
		}
		tops = append(tops, drawn(frame, frame.Rect).Min.Y)
	}
	if want := []int{11, 12, 13, 13, 13, 12}; !slices.Equal(tops, want) {
		t.Errorf("the head is at %v, want %v", tops, want)
	}
}

func TestMirroredWingsBeatTogether(t *testing.T) {
	frames := strip(t, "moth.idle")
	left, right := image.Rect(0, 0, 7, 24), image.Rect(17, 0, 24, 24)
	for i, frame := range frames {
		if a, b := drawn(frame, left), drawn(frame, right); a.Min.Y != b.Min.Y || a.Empty() {
			t.Errorf("frame %d has wings at %v and %v", i, a, b)
		}
	}
	if up, down := drawn(frames[0], left), drawn(frames[3], left); down.Min.Y-up.Min.Y < 4 {
		t.Errorf("a wing goes from %v to %v", up, down)
	}
}

func TestAnEyeShutsToALine(t *testing.T) {
	dark := func(frame *image.RGBA) (n int) {
		for y := 14; y < 24; y++ {
			for x := 14; x < 26; x++ {
				if frame.RGBAAt(x, y).R == 0 {
					n++
				}
			}
		}
		return n
	}
	if open, shut := dark(strip(t, "pet.idle")[0]), dark(strip(t, "pet.asleep")[0]); open != 12 || shut != 4 {
		t.Errorf("the eye has %d pixels open and %d shut", open, shut)
	}
}

func TestABadIdleNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"idle":                           "a.art:3: too few words",
		"idle 200":                       "a.art:3: idle: the size must be from 16 to 88",
		"idle 32\nmove wag":              `a.art:4: unknown word "wag"`,
		"idle 32\nmove by":               "a.art:4: too few words",
		"idle 32\nmove turn 5":           `a.art:4: turn and swell need "at x,y"`,
		"idle 32\nmove swell 900 at 1,1": "a.art:4: swell must be from -50 to 50",
		"":                               `no picture "x.idle"`,
	} {
		if _, err := render(greys+"figure x 8,8\n"+text+"\nend", "x.idle"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
