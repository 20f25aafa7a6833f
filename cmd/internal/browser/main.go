// Browser builds the game for browsers into the folder that it is given.
package main

import (
	"log"
	"os"

	"linklings/scenes/browser"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: browser FOLDER")
	}
	if err := browser.Build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
