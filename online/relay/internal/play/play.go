// Package play serves the game for browsers, from the folder that `make browser` builds.
package play

import (
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// FolderName is what the build's folder is called.
const FolderName = "linklings-browser"

// HowToAdd tells a relay's operator what to do if the build is missing.
const HowToAdd = "To add it, put the folder " + FolderName + " beside the program. It is in every release archive, " +
	"and `make browser` builds it from the source into .build/bin. No restart is needed."

const index = "index.html"

// A Folder is the path of a build, or "" for the usual places: beside the
// program, and where its package puts it.
type Folder string

func (f Folder) places() []string {
	if f != "" {
		return []string{string(f)}
	}
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	dir, name := filepath.Split(program)
	return []string{filepath.Join(dir, FolderName), filepath.Join(dir, "..", "share", name, FolderName)}
}

// find looks afresh each time, so that a build can be added to a running relay.
func (f Folder) find() (dir string, found bool) {
	for _, dir := range f.places() {
		if _, err := os.Stat(filepath.Join(dir, index+".gz")); err == nil {
			return dir, true
		}
	}
	return "", false
}

// Present reports whether there is a build to serve.
func (f Folder) Present() bool {
	_, found := f.find()
	return found
}

// Mount serves the page at /play, and its files below that.
func (f Folder) Mount(mux *http.ServeMux) {
	mux.HandleFunc("GET /play", f.servePage)
	mux.HandleFunc("GET /play/{file}", f.serveFile)
	mux.HandleFunc("GET /play/{$}", func(w http.ResponseWriter, q *http.Request) {
		page := *q.URL
		page.Path = "/play"
		http.Redirect(w, q, page.RequestURI(), http.StatusMovedPermanently)
	})
}

// policy lets the page run its own scripts and WebAssembly, and talk to this relay alone.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (f Folder) servePage(w http.ResponseWriter, q *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	dir, found := f.find()
	if !found {
		http.Error(w, "This relay does not have the game for browsers, so open the link in the desktop game.\n\n"+HowToAdd, http.StatusNotFound)
		return
	}
	send(w, q, filepath.Join(dir, index), "no-cache")
}

var hashedName = regexp.MustCompile(`^[a-z]+-[0-9a-f]{16}\.[a-z]+$`)

func (f Folder) serveFile(w http.ResponseWriter, q *http.Request) {
	name := q.PathValue("file")
	dir, found := f.find()
	if !found || !hashedName.MatchString(name) {
		http.NotFound(w, q)
		return
	}
	send(w, q, filepath.Join(dir, name), "public, max-age=31536000, immutable")
}

// contentTypes does not go by the system's table, which on Windows may be wrong for scripts.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".png": "image/png", ".wasm": "application/wasm", ".bake": "application/octet-stream",
}

// send answers with a file that is stored gzipped.
func send(w http.ResponseWriter, q *http.Request, name, caching string) {
	file, err := os.Open(name + ".gz")
	if err != nil {
		http.NotFound(w, q)
		return
	}
	defer file.Close()
	info, err := file.Stat()
	var body io.Reader = file
	packed := strings.Contains(q.Header.Get("Accept-Encoding"), "gzip")
	if err == nil && !packed {
		body, err = gzip.NewReader(file)
	}
	if err != nil {
		http.Error(w, "The relay's copy of this file is damaged.", http.StatusInternalServerError)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", caching)
	header.Set("Vary", "Accept-Encoding")
	if packed {
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", strconv.FormatInt(info.Size(), 10))
	}
	if q.Method != http.MethodHead { // which would have the whole game unpacked, and thrown away
		_, _ = io.Copy(w, body) // the browser may have gone
	}
}
