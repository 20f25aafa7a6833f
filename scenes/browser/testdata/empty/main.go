// Empty is an Ebitengine program that does nothing, to compare the game's start with.
package main

import (
	"log"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

type empty struct{ drawn bool }

func (e *empty) Update() error {
	if e.drawn {
		js.Global().Set("drawn", true)
	}
	return nil
}

func (e *empty) Draw(*ebiten.Image)       { e.drawn = true }
func (*empty) Layout(w, h int) (int, int) { return w, h }

func main() {
	if err := ebiten.RunGame(&empty{}); err != nil {
		log.Fatal(err)
	}
}
