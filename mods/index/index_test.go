package index

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/mods"
	"linklings/mods/incoming"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func keyIn(err error) string {
	if refusal, ok := errors.AsType[*mods.Refusal](err); ok {
		return refusal.Key
	}
	return fmt.Sprint(err)
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func writeApp(t *testing.T, folder, version, more string) {
	must(t, os.MkdirAll(folder, 0o755))
	must(t, os.WriteFile(filepath.Join(folder, "mod.toml"), fmt.Appendf(nil, "id = 'app'\nname = 'app'\nversion = %q\n%s", version, more), 0o600))
}

func TestABuiltIndexIsFetchedWithEachOfItsFiles(t *testing.T) {
	folder := t.TempDir()
	for _, example := range []string{"quoit", "fair-play", "wayfarer", "pond-cup"} {
		must(t, os.CopyFS(filepath.Join(folder, example), os.DirFS(filepath.Join("../examples", example))))
	}
	writeApp(t, filepath.Join(folder, "old"), "1.9.0", `dependencies = ["quoit@>=1, <9"]`)
	writeApp(t, filepath.Join(folder, "new"), "1.10.0", `dependencies = ["absent"]`)
	writeApp(t, filepath.Join(folder, "next"), "2.0.0", `game_version = ">=9"`)
	_, err := Build(folder, "Club")
	must(t, err)
	must(t, os.RemoveAll(filepath.Join(folder, "old")))
	must(t, os.Rename(filepath.Join(folder, "app-1.9.0.zip"), filepath.Join(folder, "app: #1 100%.zip")))
	built, err := Build(folder, "Club")
	must(t, err)
	if unmet := built.Unmet(); len(unmet) != 1 || keyIn(unmet[0]) != "incoming.needs_absent" {
		t.Errorf("unmet: %v", unmet)
	}

	site := http.NewServeMux()
	site.Handle("/mods/", http.StripPrefix("/mods/", http.FileServer(http.Dir(folder))))
	site.Handle("/index.json", http.RedirectHandler("/mods/index.json", http.StatusFound))
	fetched, err := Fetch(t.Context(), serve(t, site))
	must(t, err)
	if latest := fetched.Latest(); fetched.Name != "Club" || len(fetched.Files) != 7 || len(latest) != 5 || latest[0].Version != "1.10.0" {
		t.Fatalf("%+v", fetched)
	}
	for _, file := range fetched.Files {
		arrived := false
		must(t, incoming.Batch{
			Library: mods.Library{Dir: t.TempDir()}, Files: []incoming.File{file}, Open: fetched.Open, Progress: func(int64) {},
			Prepare: func() (func() error, error) { return func() error { return nil }, nil },
			Install: func(mods.Parcel) error { arrived = true; return nil },
		}.Run(t.Context()))
		if !arrived {
			t.Errorf("%s did not arrive", file.URL)
		}
	}

	writeApp(t, filepath.Join(folder, "again"), "1.9.0", "")
	if _, err := Build(folder, "Club"); keyIn(err) != "index.repeated" {
		t.Errorf("two files of one version: %v", err)
	}
	if _, err := Build(t.TempDir(), "Club"); keyIn(err) != "index.empty_folder" {
		t.Errorf("an empty folder: %v", err)
	}
}

func TestAServerThatMisbehavesIsRefusedByName(t *testing.T) {
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
	}
	for _, c := range []struct {
		want    string
		handler http.HandlerFunc
	}{
		{"index.status", http.NotFound},
		{"index.not_index", says("<html>")},
		{"index.not_index", says(`{"format":1,"files":{}}`)},
		{"index.not_index", says(`{"format":1,"files":` + strings.Repeat("[", 100000))},
		{"mods.newer_format", says(`{"format":2,"files":{}}`)},
		{"index.too_long", says(`{"format":1,"files":[` + strings.Repeat("0,", maxEntries) + "0]}")},
		{"index.too_long", func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		}},
		{"index.cut_off", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }},
		{"index.no_answer", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{"index.redirected", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) }},
	} {
		if _, err := Fetch(t.Context(), serve(t, c.handler)); keyIn(err) != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	plain := serve(t, says(""))
	if _, err := Fetch(t.Context(), strings.TrimPrefix(plain, "http://")); keyIn(err) != "index.plain_only" {
		t.Errorf("https to a plain server: %v", err)
	}
	selfSigned := httptest.NewUnstartedServer(says(""))
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	if _, err := Fetch(t.Context(), selfSigned.URL); keyIn(err) != "index.certificate" {
		t.Errorf("a certificate that nobody vouches for: %v", err)
	}
	down := checkRedirect(httptest.NewRequest(http.MethodGet, plain, nil), []*http.Request{httptest.NewRequest(http.MethodGet, selfSigned.URL, nil)})
	if keyIn(down) != "index.redirected" {
		t.Errorf("from https to http: %v", down)
	}
}

func TestAnIndexOnTheInternetCannotSendTheGameToALocalAddress(t *testing.T) {
	local := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the local server was asked") }))
	if _, err := (&Index{outside: true}).Open(t.Context(), incoming.File{URL: local}); keyIn(err) != "index.local" {
		t.Errorf("a file on this computer: %v", err)
	}

	// These addresses are only judged, and never dialled.
	var within fence
	for _, address := range []string{"0.0.0.0:1", "10.0.0.1:1", "100.64.0.1:1", "[::1]:1", "[::ffff:192.168.0.1]:1", "[fd00::1]:1", "[fe80::1%lan]:1"} {
		within.reached(address)
		if within.outside.Load() {
			t.Fatalf("%s is taken to be on the internet", address)
		}
	}
	within.reached("203.0.113.7:443")
	must(t, within.check("[2001:db8::1]:443"))
	if _, err := get(t.Context(), local, &within); keyIn(err) != "index.local" {
		t.Errorf("a redirect to this computer: %v", err)
	}
}

func TestABadEntryCostsOnlyItself(t *testing.T) {
	sound := `"kind":"mod","id":"a","version":"1.0.0","name":"A","url":"a.zip","size":1,"sha256":"` + strings.Repeat("0", 64) + `"`
	for _, spoilt := range []string{
		`"kind":"theme"`, `"id":"../a"`, `"version":"one"`, `"name":"\u202e"`, `"size":0`, `"size":99999999`, `"size":"1"`, `"sha256":"0"`,
		`"url":""`, `"url":"file:///a.zip"`, `"url":"https://trusted@other.invalid/a.zip"`, `"dependencies":["b@@"]`,
		`"permissions":["root"]`, `"games":["a b"]`, `"kind":"cart","dependencies":["b"]`, `"description":"` + strings.Repeat("a", 1<<15) + `"`,
	} {
		text := fmt.Sprintf(`{"format":1,"later":true,"files":[{%s,%s},{%[1]s,"later":true}]}`, sound, spoilt)
		read, err := parse([]byte(text), &url.URL{Scheme: "https", Host: "club.invalid", Path: "/mods/index.json"})
		must(t, err)
		if len(read.Skipped) != 1 || len(read.Files) != 1 || read.Files[0].URL != "https://club.invalid/mods/a.zip" {
			t.Errorf("%.40s: %+v", spoilt, read)
		}
	}
}

func TestAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"club.invalid":                  "https://club.invalid/index.json",
		"http://club.invalid:8000/mod/": "http://club.invalid:8000/mod/index.json",
		"club.invalid/list.json?v=2":    "https://club.invalid/list.json?v=2",
		"":                              "index.bad_address",
		"file:///index.json":            "index.bad_address",
		"two words":                     "index.bad_address",
	} {
		address, err := ParseAddress(typed)
		if err == nil && address.String() != want || err != nil && keyIn(err) != want {
			t.Errorf("%q gives %v, %v", typed, address, err)
		}
	}
}
