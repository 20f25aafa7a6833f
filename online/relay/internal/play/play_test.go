package play

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const wasm = "game-0123456789abcdef.wasm"

func put(t *testing.T, dir, name, content string) []byte {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(content))
	_ = packer.Close()
	if err := os.WriteFile(filepath.Join(dir, name+".gz"), packed.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func get(dir, path, accepted string) *httptest.ResponseRecorder {
	mux, answer, request := http.NewServeMux(), httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	Folder(dir).Mount(mux)
	request.Header.Set("Accept-Encoding", accepted)
	mux.ServeHTTP(answer, request)
	return answer
}

func TestAMissingBuildSaysHowToAddItAndCanBeAddedLater(t *testing.T) {
	dir := t.TempDir()
	if page := get(dir, "/play", ""); page.Code != http.StatusNotFound || !strings.Contains(page.Body.String(), HowToAdd) || Folder(dir).Present() {
		t.Fatalf("%d %s", page.Code, page.Body)
	}
	put(t, dir, index, "the page")
	page := get(dir, "/play", "")
	if page.Body.String() != "the page" || !Folder(dir).Present() {
		t.Fatalf("%d %s", page.Code, page.Body)
	}
	if header := page.Header(); header.Get("Cache-Control") != "no-cache" || !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("the headers are %v", header)
	}
	if to := get(dir, "/play/?watch=1", "").Header().Get("Location"); to != "/play?watch=1" {
		t.Errorf("a trailing slash leads to %q", to)
	}
}

func TestFilesAreSentAsStoredAndKeptForGood(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, index, "the page")
	packed := put(t, dir, wasm, "the game")
	file := get(dir, "/play/"+wasm, "gzip, deflate")
	header := file.Header()
	if !bytes.Equal(file.Body.Bytes(), packed) || header.Get("Content-Encoding") != "gzip" || header.Get("Content-Type") != "application/wasm" ||
		!strings.Contains(header.Get("Cache-Control"), "immutable") {
		t.Errorf("the headers are %v", header)
	}
	if plain := get(dir, "/play/"+wasm, ""); plain.Body.String() != "the game" || plain.Header().Get("Content-Encoding") != "" {
		t.Errorf("without gzip: %q", plain.Body)
	}
}

func TestOnlyTheBuildsFilesAreServed(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, FolderName)
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	put(t, dir, index, "the page")
	put(t, dir, "notes.txt", "private")
	put(t, outer, wasm, "private")
	for _, name := range []string{"notes.txt", index, wasm, "..%2F" + wasm, "..%5C" + wasm} {
		if file := get(dir, "/play/"+name, "gzip"); file.Code != http.StatusNotFound || file.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: %d %v", name, file.Code, file.Header())
		}
	}
}

func TestAFileIsNotReadForItsHeaders(t *testing.T) {
	dir, mux, answer := t.TempDir(), http.NewServeMux(), httptest.NewRecorder()
	put(t, dir, index, "the page")
	Folder(dir).Mount(mux)
	mux.ServeHTTP(answer, httptest.NewRequest(http.MethodHead, "/play", nil))
	if answer.Code != http.StatusOK || answer.Body.Len() > 0 {
		t.Errorf("%d %s", answer.Code, answer.Body)
	}
}
