// Package chromium plays the game in a real browser, for tests.
//
//	r, _ := relay.Open(relay.Config{Dir: t.TempDir(), Browser: chromium.Build(t)})
//	tab := chromium.Start(t, chromium.Phone)
//	tab.Open("http://127.0.0.1:7779/play#CODE.pin")
//	tab.GiveName("Wren")
//	tab.Press("Ready!")
//	tab.Shot("room") // .build/shots/room.png
//
// Every step waits for what it needs. An uncaught exception, a breach of the
// content security policy, or a missing picture or text fails the test.
package chromium

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"linklings/scenes/browser"
)

// patience is how long only a failing test waits.
const patience = 3 * time.Minute

// buildDir is the repository's .build.
var buildDir = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), ".build"), err
})

// Build builds the game for browsers into a folder that lasts as long as the test.
// Its name is the one that a relay's program looks for beside itself.
func Build(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "linklings-browser")
	if err := browser.Build(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// A Device is a screen, in CSS pixels, and whether it is touched or has a mouse.
type Device struct {
	Width, Height int64
	Scale         float64
	Touch         bool
}

// The devices that the game is looked at on. The small ones are the cheapest to draw.
var (
	Phone         = Device{390, 844, 2, true}
	PhoneSideways = Device{844, 390, 2, true}
	Laptop        = Device{1280, 720, 1, false}
	Small         = Device{640, 480, 1, false}
	SmallPhone    = Device{360, 640, 1, true}
)

// A Tab is one of a browser's, and the hands on it.
type Tab struct {
	// Context is for actions of chromedp's own.
	Context context.Context

	t           testing.TB
	device      Device
	transferred atomic.Int64
	close       func()
}

// Start starts a browser with an empty profile, and gives its tab. It ends with the test.
func Start(t testing.TB, device Device, extra ...chromedp.ExecAllocatorOption) *Tab {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("mute-audio", true),
		chromedp.Flag("disable-gpu-watchdog", true),    // a busy machine is no hung one
		chromedp.Flag("disable-gpu-compositing", true), // only the game's canvas needs the software GPU
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("disk-cache-size", "268435456"), // it would depend on the free space, and keeps no file over an eighth of it
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.WSURLReadTimeout(patience),
	}, extra)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return open(t, allocator, device)
}

// NewTab opens another tab of the same browser, which ends with t.
func (tab *Tab) NewTab(t testing.TB, device Device) *Tab {
	t.Helper()
	return open(t, tab.Context, device)
}

// Forget clears what a site has stored, but not the browser's cache of it.
func (tab *Tab) Forget(origin string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "local_storage,indexeddb"})
	tab.must(err)
}

func open(t testing.TB, parent context.Context, device Device) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent)
	tab := &Tab{Context: ctx, t: t}
	if err := chromedp.Do(ctx); err != nil {
		cancel()
		t.Fatalf("this test needs Chromium, which `make test` installs: %v", err)
	}
	var reading sync.WaitGroup
	console := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			tab.report(message)
		}
	})
	tab.close = func() { cancel(); reading.Wait() }
	t.Cleanup(tab.Close)
	tab.must(chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *network.EventLoadingFinished:
			tab.transferred.Add(int64(e.EncodedDataLength))
		case *network.EventWebSocketFrameReceived:
			tab.transferred.Add(int64(len(e.Response.PayloadData)))
		}
	}))
	tab.Resize(device)
	tab.BeforeEachPage(paceFrames)
	return tab
}

// paceFrames lets frames be held back, and spaces them by framePause milliseconds. Drawing
// in software is most of a test's cost, and the game makes up for a pause with more ticks.
const paceFrames = `{
	globalThis.framesHeld = false;
	globalThis.framePause = 40;
	const nextFrame = requestAnimationFrame;
	globalThis.requestAnimationFrame = (run) => {
		const runUnlessHeld = (time) => framesHeld ? nextFrame(runUnlessHeld) : run(time);
		return framePause ? -setTimeout(nextFrame, framePause, runUnlessHeld) : nextFrame(runUnlessHeld);
	};
}`

func (tab *Tab) report(message chromedp.ConsoleMessage) {
	switch {
	case message.IsException(), strings.Contains(message.Text, "Content Security Policy"):
		tab.t.Errorf("in the browser: %v", message)
	case message.Source != "rendering": // the software renderer's remarks
		tab.t.Logf("in the browser: %v", message)
	}
}

// Close closes the tab, and the browser with the first.
func (tab *Tab) Close() { tab.close() }

// Transferred counts the bytes that have come over the network.
func (tab *Tab) Transferred() int64 { return tab.transferred.Load() }

// Block makes the requests fail for the game's files of some names, such as "battle", and no others.
func (tab *Tab) Block(names ...string) {
	tab.t.Helper()
	patterns := []*network.BlockPattern{}
	for _, name := range names {
		patterns = append(patterns, &network.BlockPattern{URLPattern: "*://*:*/play/" + name + "-*", Block: true})
	}
	_, err := chromedp.Call(tab.Context, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: patterns})
	tab.must(err)
}

// Resize changes the device.
func (tab *Tab) Resize(device Device) {
	tab.t.Helper()
	tab.device = device
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(device.Scale)}
	if device.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(chromedp.EmulateViewport(device.Width, device.Height, options...))
}

// Open goes to an address.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(address))
}

// Follow clicks the page's link that has a text.
func (tab *Tab) Follow(text string) {
	tab.t.Helper()
	tab.Read(text)
	tab.Eval(fmt.Sprintf("void setTimeout(() => [...document.links].find((link) => link.innerText.includes(%q)).click())", text))
}

// Freeze stops the page, as locking a phone's screen does, until thaw is called. It is then still hidden.
func (tab *Tab) Freeze() (thaw func()) {
	tab.t.Helper()
	enter := func(state page.SetWebLifecycleStateState) {
		_, err := chromedp.Call(tab.Context, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: state})
		tab.must(err)
	}
	enter(page.SetWebLifecycleStateStateFrozen)
	return func() { enter(page.SetWebLifecycleStateStateActive) }
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do(chromedp.Reload())
}

// BeforeEachPage has a script run ahead of every page's own, to stand for another kind of browser.
func (tab *Tab) BeforeEachPage(script string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	tab.must(err)
}

// Do runs actions of chromedp's own.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	tab.must(chromedp.Do(ctx, actions...))
}

// Eval gives the value of a JavaScript expression, or of its promise, as text.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	text, err := tab.eval(expression)
	tab.must(err)
	return text
}

func (tab *Tab) eval(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf("Promise.resolve(%s).then(String)", expression), chromedp.EvalAwaitPromise))
}

// Shot saves a screenshot as .build/shots/NAME.png, and gives its path.
func (tab *Tab) Shot(name string) string {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	tab.must(err)
	dir, err := buildDir()
	tab.must(err)
	path := filepath.Join(dir, "shots", name+".png")
	tab.must(os.MkdirAll(filepath.Dir(path), 0o755))
	tab.must(os.WriteFile(path, picture, 0o644))
	return path
}

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}
