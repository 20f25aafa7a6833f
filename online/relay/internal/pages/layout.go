package pages

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"
)

// A page is a body, and what the layout puts round it.
type page struct {
	// Template is the file in templates that defines "body".
	Template string
	// Title, Description and Picture make the link's preview. Picture is a path, by default the game's own.
	Title, Description, Picture string
	// Live pages keep themselves current.
	Live bool
	// Unlisted pages are kept out of search engines.
	Unlisted bool
	Body     any
}

// A tab is a link at the top of every page.
type tab struct {
	Template, Label, Link string
}

func tabs(q request) []tab {
	return []tab{
		{"front", "WHAT'S ON", "/"},
		{"ladder", "LADDER", "/ladder"},
		{"events", "EVENTS", "/events"},
		{"join", "PLAY", "/join" + q.invite("")},
	}
}

// show gives a page as HTML, or its body as JSON.
func (s *Site) show(q request, p page) (*answer, error) {
	var out bytes.Buffer
	var err error
	contentType := "text/html; charset=utf-8"
	if q.form == asJSON {
		contentType, err = "application/json", json.NewEncoder(&out).Encode(p.Body)
	} else {
		p.Picture = q.origin + cmp.Or(p.Picture, staticPath("preview.png"))
		err = templates()[p.Template].Execute(&out, struct {
			page
			Tabs []tab
		}{p, tabs(q)})
	}
	if err != nil {
		return nil, err
	}
	made := newAnswer(contentType, out.Bytes())
	made.unlisted = p.Unlisted
	return made, nil
}

//go:embed templates
var templateFiles embed.FS

// templates holds each page's, by its file's name, joined to the layout and its parts.
var templates = sync.OnceValue(func() map[string]*template.Template {
	layout := template.Must(template.New("layout.html").Funcs(template.FuncMap{
		"static": staticPath, "count": count, "ordinal": func(index int) int { return index + 1 },
		"profile": profileLink, "timeOf": timeOf,
		"stamp": func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
		"when":  func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	}).ParseFS(templateFiles, "templates/layout.html"))
	files, _ := fs.Glob(templateFiles, "templates/*.html") // the pattern is sound
	all := map[string]*template.Template{}
	for _, file := range files {
		all[strings.TrimSuffix(path.Base(file), ".html")] = template.Must(template.Must(layout.Clone()).ParseFS(templateFiles, file))
	}
	return all
})

// count words a number of things whose plural ends in s.
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
