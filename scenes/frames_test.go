package scenes

import (
	"go/ast"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// slow matches what reads a disk, uses the network, waits or thinks.
	slow = regexp.MustCompile(`^(os\.(Open|Read|Write|Stat|Lstat|Create|Mkdir|Remove|Rename)\w*|\(io/fs\.FS\)\.Open|\(\*os\.File\)\..*|io/fs\.(Read|Stat|Walk|Glob)\w*` +
		`|net\.(Dial|Listen|Lookup|Interface)\w*|\(\*?net\.\w*(Conn|Listener|Dialer)\)\..*|.*/(flock|clipboard)\..*|\(\*log/slog\.Logger\)\..*` +
		`|time\.Sleep|\(\*sync\.WaitGroup\)\.Wait|\(linklings/battle\.AI\)\.(Choose|ChooseFrom|Order)|\(\*linklings/battle\.(Rules\)\.Dealer|Reviewer\)\.Work|Replay\)\.Positions)|a wait on a channel)$`)
	// elsewhere matches what runs the functions given to it on another goroutine, or
	// after the last frame. One that takes a frame is checked in its own right.
	elsewhere = regexp.MustCompile(`(errand\.Run|browse\.Export|installer\.Ask|download\.(Ask|Agreed)|actor\.Actor\)\.(Do|Start)|link\.Trade\)\.during|\)\.Go|App\)\.OnClose|Frame\)\.useClipboard` +
		`|Connection\)\.Attempt|nearby\.openSocket|records\.fetch|review\.Fetch|modtab\.Tab\)\.(changeLibrary|remove)|playtab\.Tab\)\.relist|replays\.(New|list\)\.load)|club\)\.visit|Feed\)\.act|Trades\)\.pushSitting)$`)
	// exempt matches what only looks slow: the baked art is in memory, and a spectator keeps no secrets on disk.
	exempt = regexp.MustCompile(`^linklings/(assets\..*|link\.Watch)$`)
)

// Whatever takes a frame or a column runs on the frame, as do a scene's Close and the window's loop.
func TestNothingOnTheFrameWaitsOrThinks(t *testing.T) {
	calls := readCalls(t)
	roots := 0
	for _, f := range calls.functions {
		if !f.onFrame() {
			continue
		}
		roots++
		if path := calls.slowPath(f, map[*function]bool{}); path != nil {
			t.Errorf("%s blocks a frame:\n\t%s", f.name, strings.Join(path, "\n\t"))
		}
	}
	if write := calls.named["(*linklings/saves.Slot).Write"]; roots < 500 || calls.slowPath(write, map[*function]bool{}) == nil {
		t.Errorf("the check is blind: %d functions are on the frame, or saving is not slow", roots)
	}
}

func TestScenesLeaveTheFrameOnlyByTasks(t *testing.T) {
	startsGoroutine := regexp.MustCompile(`(?m)^\s*go \w.*|sync\.WaitGroup`)
	err := filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "drive") {
			return err
		}
		source, err := os.ReadFile(path)
		if found := startsGoroutine.Find(source); found != nil {
			t.Errorf("%s: use game.Tasks, not %q", path, found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (f *function) onFrame() bool {
	signature := f.signature.String()
	return takesFrame(f.signature) || strings.HasSuffix(f.name, ".Close") && signature == "func() (finish func())" ||
		strings.HasSuffix(f.name, "game.window).Update") || strings.HasSuffix(f.name, "game.window).Draw") || strings.HasPrefix(f.name, "(*linklings/game.Frame)")
}

// slowPath gives a chain of calls from f to something slow, or nil.
func (c *callGraph) slowPath(f *function, seen map[*function]bool) []string {
	seen[f] = true
	for _, name := range f.calls {
		if slow.MatchString(name) {
			return []string{name}
		}
		if next := c.named[name]; next != nil && !seen[next] && !next.onFrame() && !exempt.MatchString(name) {
			if path := c.slowPath(next, seen); path != nil {
				return append([]string{name}, path...)
			}
		}
	}
	return nil
}

// waits reports a select with no default, or a receive outside a select.
func waits(node ast.Node, above []ast.Node) bool {
	switch node := node.(type) {
	case *ast.SelectStmt:
		for _, clause := range node.Body.List {
			if clause.(*ast.CommClause).Comm == nil {
				return false
			}
		}
		return true
	case *ast.UnaryExpr:
		_, selected := above[max(0, len(above)-2)].(*ast.CommClause)
		return node.Op == token.ARROW && !selected
	}
	return false
}
