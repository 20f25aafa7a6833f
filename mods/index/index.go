// Package index builds, reads and fetches an index: one static JSON file that
// lists mods and carts, and says where their files are.
package index

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"linklings/mods"
	"linklings/mods/incoming"
)

const (
	// FileName is the index's name in its folder.
	FileName = "index.json"
	// MaxAddress is the longest address of an index or a file, in bytes.
	MaxAddress = 500

	format     = 1
	maxBytes   = 2 << 20
	maxEntries = 2000
	maxName    = 48 // characters
)

// Index is a list of mods and carts.
type Index struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	// Files has the versions of one mod or cart together, newest first. Once
	// fetched, each URL is absolute.
	Files []incoming.File `json:"files"`
	// Skipped says why each entry that was left out could not be read.
	Skipped []error `json:"-"`

	outside bool // it came from the internet
}

// parse reads an index that came from an address. An entry that cannot be read,
// perhaps since it is for a later release, costs only itself.
func parse(data []byte, from *url.URL) (*Index, error) {
	var outline struct {
		Format int
		Name   string
		Files  json.RawMessage
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &outline)
	if outline.Format > format {
		return nil, refuse("mods.newer_format", "file", FileName)
	}
	entries := json.NewDecoder(bytes.NewReader(outline.Files))
	if start, _ := entries.Token(); err != nil || outline.Format != format || start != json.Delim('[') {
		return nil, refuse("index.not_index")
	}
	index := &Index{Format: format, Name: cmp.Or(incoming.Printable(outline.Name, maxName), from.Host)}
	for number := 1; entries.More(); number++ {
		if number > maxEntries {
			return nil, tooLong()
		}
		file, err := nextEntry(entries, from)
		if err != nil {
			index.Skipped = append(index.Skipped, refuse("index.skipped", "number", strconv.Itoa(number), "reason", incoming.Printable(err.Error(), 200)))
			continue
		}
		index.Files = append(index.Files, file)
	}
	index.sort()
	return index, nil
}

func nextEntry(entries *json.Decoder, from *url.URL) (incoming.File, error) {
	var entry json.RawMessage
	if err := entries.Decode(&entry); err != nil {
		return incoming.File{}, err
	}
	file, err := incoming.Parse(entry)
	if err != nil {
		return file, err
	}
	address, err := from.Parse(file.URL)
	if err != nil || file.URL == "" || len(file.URL) > MaxAddress || !onTheWeb(address) {
		return file, errors.New("url: must be a path from the index, or an http or https address")
	}
	file.URL = address.String()
	return file, nil
}

func (x *Index) sort() {
	slices.SortStableFunc(x.Files, func(a, b incoming.File) int {
		switch {
		case a.Key() != b.Key():
			return strings.Compare(a.Key(), b.Key())
		case a.NewerThan(b):
			return -1
		case b.NewerThan(a):
			return 1
		}
		return 0
	})
}

// Latest lists one version of each mod and cart, by name: the newest that this
// release of the game can use, if it can use any.
func (x *Index) Latest() []incoming.File {
	var latest []incoming.File
	for _, file := range x.Files {
		switch last := len(latest) - 1; {
		case last < 0 || latest[last].Key() != file.Key():
			latest = append(latest, file)
		case !latest[last].GameVersion.HoldsThisGame() && file.GameVersion.HoldsThisGame():
			latest[last] = file
		}
	}
	slices.SortStableFunc(latest, func(a, b incoming.File) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return latest
}

func tooLong() error {
	return refuse("index.too_long", "limit", strconv.Itoa(maxBytes>>20), "entries", strconv.Itoa(maxEntries))
}

func refuse(key string, args ...string) error { return &mods.Refusal{Key: key, Args: args} }
