package pages

import (
	"bytes"
	_ "embed" // the style and the script
	"image"
	"image/png"
	"net/http"
	"strings"
	"sync"

	"linklings/assets"
)

const pngType = "image/png"

var (
	//go:embed static/site.css
	style []byte
	//go:embed static/site.js
	script []byte
)

// staticFiles are each made when they are first asked for.
var staticFiles = map[string]func() *answer{
	"site.css":    lasting("text/css; charset=utf-8", func() []byte { return style }),
	"site.js":     lasting("text/javascript; charset=utf-8", func() []byte { return script }),
	"letters.ttf": lasting("font/ttf", pixelFont),
	"preview.png": lasting(pngType, func() []byte { return preview("frondle", "kindlet", "sploop") }),
	"cup.png":     lasting(pngType, func() []byte { return preview("pyrondo", "cup", "grovaram") }),
}

const forADay = "public, max-age=86400"

func lasting(contentType string, content func() []byte) func() *answer {
	return sync.OnceValue(func() *answer {
		made := newAnswer(contentType, content())
		made.caching = forADay
		return made
	})
}

// staticPath changes with the style and the script, so that no page meets old ones.
func staticPath(name string) string {
	if strings.HasSuffix(name, ".png") {
		return "/static/" + name
	}
	return "/static/" + name + "?v=" + staticFiles[name]().digest
}

func (s *Site) serveStatic(w http.ResponseWriter, q *http.Request) {
	file := staticFiles[q.PathValue("name")]
	if file == nil {
		s.serveNotFound(w, q)
		return
	}
	file().send(w, q)
}

// artFiles holds each of the game's pictures that has been asked for, by name.
var artFiles sync.Map

// serveArt gives any of the game's pictures, as /art/NAME.png.
func (s *Site) serveArt(w http.ResponseWriter, q *http.Request) {
	name, isPNG := strings.CutSuffix(q.PathValue("name"), ".png")
	picture, found := assets.Picture(name)
	if !isPNG || !found {
		s.serveNotFound(w, q)
		return
	}
	file, _ := artFiles.LoadOrStore(name, lasting(pngType, func() []byte { return encodePNG(picture) }))
	file.(func() *answer)().send(w, q)
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // into memory
	return file.Bytes()
}

const missingArt = "missing"

// creatureArt names a species' picture in a view such as ".icon". The relay has none of a cart's own.
func creatureArt(species, view string) string {
	if _, isCreature := assets.Picture(species + ".back"); !isCreature {
		return missingArt
	}
	return species + view
}

// typeArt names a type's badge, or is "".
func typeArt(id string) string {
	if _, found := assets.Picture("badge." + id); !found {
		return ""
	}
	return "badge." + id
}
