package mods

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/Masterminds/semver/v3"

	"linklings/mods/document"
)

// A checker keeps the first fault found in a decoded file.
type checker struct {
	file *document.File
	err  error
}

func (c *checker) that(ok bool, reason string, path ...string) {
	if !ok && c.err == nil {
		c.err = c.file.Faultf(path, "%s: %s", document.Path(path), reason)
	}
}

func (c *checker) text(text string, least, most int, path ...string) {
	c.that(len(strings.TrimSpace(text)) >= least, "is required", path...)
	c.that(utf8.RuneCountInString(text) <= most, fmt.Sprintf("has more than %d characters", most), path...)
}

func (c *checker) id(id string, path ...string) {
	c.text(id, 1, 64, path...)
	c.that(idPattern.MatchString(id), "may hold only letters, digits, _ and -", path...)
}

func (c *checker) version(version string, path ...string) {
	c.text(version, 1, 32, path...)
	_, err := semver.NewVersion(version)
	c.that(err == nil, fmt.Sprintf(`%q is not a version like "1.0.0"`, version), path...)
}

// checkFormat comes before decoding, since a later format has keys that would
// be reported as mistakes.
func checkFormat(file *document.File, key string, newest int64) error {
	if format, _ := file.Root[key].(int64); format > newest {
		return refuse("mods.newer_format", "file", file.Name)
	}
	return nil
}

func choose[Word ~string](into *Word, text []byte, words ...Word) error {
	if *into = Word(text); !slices.Contains(words, *into) {
		return fmt.Errorf("%.40q is not one of %q", text, words)
	}
	return nil
}
