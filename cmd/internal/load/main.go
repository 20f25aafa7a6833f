//go:build linux

// Command load measures linklings-relay beside a bare TLS line forwarder. The
// server under test has one core and the generator another; both talk over
// loopback. Run it from the checkout. docs/performance.md gives the method.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/alecthomas/kong"

	"linklings/loader"
)

type options struct {
	Connections int           `default:"18000" help:"Connections in the large run. All are in battles."`
	Hold        time.Duration `default:"90s" help:"How long the relay is measured with all of them."`
	Window      time.Duration `default:"30s" help:"How long each other measurement lasts."`
	Step        time.Duration `default:"5s" help:"Time between a battle's steps."`
	Rated       bool          `help:"Have the clients claim names and meet through the queue, so that their games are rated."`
	Spectators  int           `default:"1000" help:"Spectators on the watched match."`
	Part        string        `enum:"full,growth,spectators" default:"full" help:"What to measure: full, growth or spectators."`

	Forward string `hidden:"" help:"Be the forwarder, with the key in this file."`
}

const generatorMemory = 8 << 30

// bench is what every run shares.
type bench struct {
	options
	dir     string
	content *loader.Content
	cores   [2]int // the server's and the generator's
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("load"))
	if o.Forward != "" {
		command.FatalIfErrorf(forward(o.Forward))
	}
	command.FatalIfErrorf((&bench{options: o}).run())
}

func (b *bench) run() (err error) {
	if b.content, err = loader.Edition("dawn"); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "linklings-load"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if output, err := exec.Command("go", "build", "-o", b.relayPath(), "linklings/cmd/linklings-relay").CombinedOutput(); err != nil {
		return fmt.Errorf("building the relay: %w\n%s", err, output)
	}
	if b.cores, err = takeCores(); err != nil {
		return err
	}
	// The generator's own collections would be timed as the server's delay, so it
	// makes them between measurements.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(generatorMemory)
	switch b.Part {
	case "growth":
		return b.growth()
	case "spectators":
		return b.watch()
	}
	return b.full()
}

func (b *bench) relayPath() string { return filepath.Join(b.dir, "linklings-relay") }

func progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, time.Now().Format(time.TimeOnly)+" "+format+"\n", args...)
}
