// Baker turns a cart into the arena that a browser plays it in. A page runs it in a
// worker. It is built for WASI, and so has the desktop's own loader.
//
// Its input is a mods.Promise as a line of JSON, and then the cart's file. Its
// output is the bake, or with the status 1 a loader.Failure as JSON.
package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"os"
	"runtime/debug"

	"linklings/loader"
	"linklings/mods"
)

func main() {
	debug.SetGCPercent(400) // the collector shares the one thread
	output, err := bake(os.Stdin)
	status := 0
	if err != nil {
		output, _ = json.Marshal(loader.FailureOf(err)) // plain data
		status = 1
	}
	if _, err := os.Stdout.Write(output); err != nil {
		log.Panic(err)
	}
	os.Exit(status)
}

func bake(from io.Reader) ([]byte, error) {
	input, err := io.ReadAll(from)
	if err != nil {
		return nil, err
	}
	line, file, _ := bytes.Cut(input, []byte{'\n'})
	var promised mods.Promise
	if err := json.Unmarshal(line, &promised); err != nil {
		return nil, err
	}
	return loader.BakeCart(file, promised)
}
