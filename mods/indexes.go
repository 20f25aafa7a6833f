package mods

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxIndexes is how many indexes a player may add.
const MaxIndexes = 16

func (l Library) indexesPath() string { return filepath.Join(l.Dir, "indexes.txt") }

// Indexes lists the addresses of the indexes that the player has added.
func (l Library) Indexes() ([]string, error) {
	if _, err := os.Stat(l.indexesPath()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := readLimited(Split(l.indexesPath()))
	var addresses []string
	for address := range strings.FieldsSeq(string(text)) {
		if len(addresses) < MaxIndexes {
			addresses = append(addresses, address)
		}
	}
	return addresses, err
}

// SetIndexes stores the addresses of the player's indexes.
func (l Library) SetIndexes(addresses []string) error {
	return writeWhole(l.indexesPath(), []byte(strings.Join(addresses, "\n")+"\n"))
}
