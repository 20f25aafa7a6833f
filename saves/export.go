package saves

import (
	"strings"
	"unicode"
)

// The extensions of files that players share.
const (
	SaveExtension   = ".linksave"
	ReplayExtension = ".linkreplay"
)

// ExportDir is the folder that Export writes to.
func (s *Store) ExportDir() string { return s.path("exports") }

// Export writes data to a new file for the player to share, named after title
// as far as every system allows, and returns its path. It replaces no file.
func (s *Store) Export(title, extension string, data []byte) (string, error) {
	const longest = 48 // letters
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := []rune(strings.Join(append([]string{"linklings"}, words...), "-"))
	return s.export(string(name[:min(len(name), longest)]), extension, data)
}
