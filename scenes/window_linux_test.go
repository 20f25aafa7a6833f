package scenes

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A display is a virtual one whose pixels can be read from a file.
type display struct {
	b      *testing.B
	name   string
	pixels *os.File
	bin    string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDisplay(b *testing.B) display {
	dir := b.TempDir()
	build := exec.Command("go", "build", "-o", dir+"/", "../cmd/linklings", "./testdata/empty", "./testdata/restless")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset", "-fbdir", dir)
	out := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { stop(server) })
	number := strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
	return display{b, ":" + number, must(os.Open(filepath.Join(dir, "Xvfb_screen0"))), dir}
}

func stop(program *exec.Cmd) {
	_ = program.Process.Signal(os.Interrupt) // it may have ended already
	_ = program.Wait()
}

// await waits for a pixel in the middle of the screen to be lit, or black.
func (d display) await(lit bool) {
	var pixel [3]byte
	at := must(d.pixels.Stat()).Size() - 4*(1920*540+960)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if must(d.pixels.ReadAt(pixel[:], at)); (pixel != [3]byte{}) == lit {
			return
		}
		if time.Now().After(deadline) {
			d.b.Fatal("the window never changed")
		}
	}
}

// open starts a program and returns once its first frame is on the display.
func (d display) open(name string) (*exec.Cmd, time.Duration) {
	d.await(false)
	program := exec.Command(filepath.Join(d.bin, name))
	program.Env = append(os.Environ(), "DISPLAY="+d.name, "LINKLINGS_DATA_DIR="+d.b.TempDir(), "LINKLINGS_LAN_BIND=127.0.0.1")
	start := time.Now()
	if err := program.Start(); err != nil {
		d.b.Fatal(err)
	}
	d.await(true)
	return program, time.Since(start)
}

func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

// BenchmarkStartUp times the real program to its first frame, in turn with an
// empty window.
func BenchmarkStartUp(b *testing.B) {
	const runs = 15
	d := newDisplay(b)
	var ours, empty []time.Duration
	for range runs {
		for name, times := range map[string]*[]time.Duration{"linklings": &ours, "empty": &empty} {
			program, took := d.open(name)
			stop(program)
			*times = append(*times, took)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "launcher-ms")
	b.ReportMetric(median(empty), "empty-ms")
	b.ReportMetric(median(ours)/median(empty), "launcher/empty")
}

// BenchmarkStillLauncher compares the CPU time of a launcher left alone with
// that of one that redraws every frame.
func BenchmarkStillLauncher(b *testing.B) {
	const settle, watch = 2 * time.Second, 10 * time.Second
	d := newDisplay(b)
	cores := func(name string) float64 {
		program, _ := d.open(name)
		defer stop(program)
		time.Sleep(settle)
		before := cpuSeconds(program)
		time.Sleep(watch)
		return (cpuSeconds(program) - before) / watch.Seconds()
	}
	still, restless := cores("linklings"), cores("restless")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(still, "still-cores")
	b.ReportMetric(restless, "redrawing-cores")
	b.ReportMetric(still/restless, "still/redrawing")
}

func cpuSeconds(program *exec.Cmd) float64 {
	const userField, ticksASecond = 13, 100
	fields := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", program.Process.Pid)))))
	var user, system float64
	must(fmt.Sscan(strings.Join(fields[userField:], " "), &user, &system))
	return (user + system) / ticksASecond
}
