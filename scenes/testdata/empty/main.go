// Command empty is the baseline for start-up: a window of the game's size, in one colour.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

type empty struct{}

func (empty) Update() error              { return nil }
func (empty) Draw(screen *ebiten.Image)  { screen.Fill(color.White) }
func (empty) Layout(w, h int) (int, int) { return w, h }

func main() {
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(empty{}); err != nil {
		log.Fatal(err)
	}
}
