// Package examples holds working mods and a cart to learn from. A new mod starts
// as a renamed copy of one of them.
package examples

import (
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"linklings/mods"
)

//go:embed quoit
var template embed.FS

// maxID leaves room for "Glade" after the name, in the box that shows a map's.
const maxID = 14

var (
	accents = regexp.MustCompile(`\pM`)
	letter  = regexp.MustCompile(`[A-Za-z]`)
)

// Scaffold fills an empty or new folder with a mod, named after it, that adds a
// creature and a map. If one of the game's species has that name, or the picture
// that the map takes from the game, the creature's begins with "my".
func Scaffold(folder string, species ...string) error {
	if taken, _ := os.ReadDir(folder); len(taken) > 0 {
		return fmt.Errorf("%s is not empty", folder)
	}
	_, base := mods.Split(folder)
	base = accents.ReplaceAllString(norm.NFD.String(base), "")
	id := strings.ReplaceAll(mods.Slug(base), "-", "_")
	if len(id) > maxID || id[0] < 'a' || !letter.MatchString(base) {
		return fmt.Errorf("the folder's name becomes the creature's: start it with a letter from a to z, and keep to %d", maxID)
	}
	if slices.Contains(species, id) || id == "sign" {
		id = "my_" + id
	}
	// Each id gets a gate of its own, as far as ten places allow.
	places := []int{2, 4, 6, 8, 10, 14, 16, 18, 20, 22}
	x := places[crc32.ChecksumIEEE([]byte(id))%uint32(len(places))]
	rename := strings.NewReplacer(
		"quoit", id, "Quoit", strings.ToUpper(id[:1])+strings.ReplaceAll(id[1:], "_", " "),
		`"12,1`, fmt.Sprintf(`"%d,1`, x), "-13,19", fmt.Sprintf("-%d,19", x+1),
	)
	return fs.WalkDir(template, "quoit", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(folder, rename.Replace(strings.TrimPrefix(name, "quoit")))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		text, err := template.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(target, []byte(rename.Replace(string(text))), 0o644)
	})
}
