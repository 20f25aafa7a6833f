package browser_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"linklings/scenes/browser"
	"linklings/scenes/browser/chromium"
)

// The targets of docs/performance.md.
const (
	mostOnFirstVisit  = 8_000_000 // bytes
	mostOnSecondVisit = 50_000
	mostTimesEmpty    = 3
)

// afterLobby names the files that the page fetches once the lobby shows.
var afterLobby = []string{"creatures", "battle"}

// BenchmarkLinkToLobby follows an invite over plain HTTP in new browsers, choosing Play here and typing a name.
func BenchmarkLinkToLobby(b *testing.B) {
	const runs = 5
	emptyPage, link := serveEmpty(b), asSent(startRelay(b, chromium.Build(b)), "").Link()
	var empty, first, second []time.Duration
	var firstBytes, secondBytes int64
	for range runs {
		tab := startIdle(b)
		began := time.Now()
		tab.Open(emptyPage)
		tab.Until("the empty program draws", func(chromium.Screen) bool { return tab.Eval("globalThis.drawn") == "true" })
		empty = append(empty, time.Since(began))
		tab.Close()

		tab = startIdle(b)
		tab.Block(afterLobby...) // or they would race with the count
		began = time.Now()
		tab.Open(link)
		tab.Follow("Play here")
		tab.GiveName("Wren")
		tab.See("Nothing is on yet")
		first, firstBytes = append(first, time.Since(began)), tab.Transferred()

		tab.Open("about:blank")
		began = time.Now()
		tab.Open(link)
		tab.Follow("Play here")
		tab.See("Nothing is on yet")
		second, secondBytes = append(second, time.Since(began)), tab.Transferred()-firstBytes
		tab.Close()
	}
	times := median(first) / median(empty)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(firstBytes)/1e6, "MB-first-visit")
	b.ReportMetric(float64(secondBytes)/1e3, "kB-second-visit")
	b.ReportMetric(median(empty), "s-empty-page")
	b.ReportMetric(median(first), "s-first-visit")
	b.ReportMetric(median(second), "s-second-visit")
	b.ReportMetric(times, "times-empty")
	if firstBytes > mostOnFirstVisit || secondBytes > mostOnSecondVisit || times > mostTimesEmpty {
		b.Errorf("a target is missed: %d bytes, then %d, and %.2f times an empty page", firstBytes, secondBytes, times)
	}
}

const barePage = `<!doctype html><link rel="icon" href="data:,"><script src="go.js"></script><script>
const go = new Go();
WebAssembly.instantiateStreaming(fetch("empty.wasm"), go.importObject).then((built) => go.run(built.instance));
</script>`

// serveEmpty gives the address of the least page that runs Ebitengine, built and packed as the game is.
func serveEmpty(b *testing.B) string {
	dir := b.TempDir()
	for name, content := range map[string][]byte{
		"empty.html": []byte(barePage), "go.js": must(browser.GoSupport()), "empty.wasm": must(browser.Compile("js", "./testdata/empty")),
	} {
		if err := browser.WritePacked(filepath.Join(dir, name), content); err != nil {
			b.Fatal(err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		http.FileServer(http.Dir(dir)).ServeHTTP(w, q)
	}))
	b.Cleanup(server.Close)
	return server.URL + "/empty.html"
}

// startIdle gives a browser that has finished starting, which would otherwise flatter the ratio.
func startIdle(b *testing.B) *chromium.Tab {
	tab := chromium.Start(b, chromium.Laptop)
	tab.BeforeEachPage("framePause = 0")
	time.Sleep(2 * time.Second)
	return tab
}

// median is in seconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
}
