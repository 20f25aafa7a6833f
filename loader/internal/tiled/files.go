package tiled

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"linklings/battle/boundedjson"
	"linklings/mods/document"
)

// A reader reads the Tiled files of one mod, each tileset and template once.
type reader struct {
	budget
	files     fs.FS
	tilesets  map[string]*tileIndex
	templates map[string]*template
	unders    map[string]bool // the tiles that others lie on, such as water
}

// decode reads a file as XML or JSON, whichever it holds, and tells how many parts it has.
func decode[File any](r *reader, name string, maxParts int) (file *File, parts int, _ error) {
	text, err := r.text(name)
	if err != nil {
		return nil, 0, err
	}
	file = new(File)
	isXML := strings.HasPrefix(strings.TrimSpace(text), "<")
	parts = strings.Count(text, "{")
	if isXML {
		parts = strings.Count(text, "<") - strings.Count(text, "</")
	}
	switch {
	case parts > maxParts:
		return nil, 0, tooManyParts()
	case isXML:
		err = decodeXML(text, file)
	case depthOf(text) > maxDepth:
		return nil, 0, overLimit("it is nested more than %d deep", maxDepth)
	default:
		err = decodeJSON(text, file)
	}
	return file, parts, err
}

func tooManyParts() error {
	return overLimit("a map may have %d elements at most, as may a mod's tilesets and templates together", maxParts)
}

func (r *reader) text(name string) (string, error) {
	info, err := fs.Stat(r.files, name)
	if err != nil {
		return "", err
	}
	if err := r.takeBytes(info.Size()); err != nil {
		return "", err
	}
	data, err := fs.ReadFile(r.files, name)
	if err != nil {
		return "", err
	}
	return document.Text(data)
}

func decodeXML(text string, into any) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// It is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err := decoder.Decode(into); err != nil {
		line, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return damaged(line, syntax.Msg)
		}
		return damaged(line, err.Error())
	}
	return nil
}

func decodeJSON(text string, into any) error {
	err := boundedjson.Unmarshal([]byte(text), into, maxJSONMemory)
	lineAt := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged(lineAt(syntax.Offset), syntax.Error())
	}
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged(lineAt(misfit.Offset), fmt.Sprintf("%q cannot be this %s", misfit.Field, misfit.Value))
	}
	if err != nil {
		return limitError{err}
	}
	return nil
}

func damaged(line int, reason string) error {
	return fmt.Errorf("line %d is not as Tiled saves it: %.200s", line, reason)
}

// find gives the path in the mod of a file that the file from names.
func (r *reader) find(from, name string) (string, error) {
	relative := norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
	full := path.Join(path.Dir(from), relative)
	if path.IsAbs(relative) || strings.Contains(relative, ":") || !fs.ValidPath(full) {
		return "", fmt.Errorf("%.200s lies outside the mod; keep it in the mod's %s folder", name, mapFolder)
	}
	if info, err := fs.Stat(r.files, full); err != nil || info.IsDir() {
		return "", fmt.Errorf("%.200s is missing", full)
	}
	return full, nil
}

// shared reads a tileset or a template, unless known has it.
func shared[File, Result any](r *reader, known map[string]*Result, name string, convert func(*File) (*Result, error)) (*Result, error) {
	if known[name] != nil {
		return known[name], nil
	}
	file, parts, err := decode[File](r, name, maxParts-r.sharedParts)
	if err == nil {
		r.sharedParts += parts
		known[name], err = convert(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return known[name], nil
}
