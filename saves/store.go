// Package saves keeps all that a player stores: options, save slots, teams,
// replays and the trade journal. Every file is versioned and checksummed, and
// is replaced in one step, so that a crash or a full disk loses nothing.
package saves

import (
	"fmt"
	"os"
	"path/filepath"
)

// Store is a player's data folder. Several goroutines, and several copies of
// the game, may use one folder at once.
type Store struct {
	dir string
}

// Open opens the data folder that [Find] gives, making it if need be.
func Open(dir string) (*Store, error) {
	store, err := Find(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(store.dir, folderMode); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	return store, nil
}

// Find gives the data folder dir, which need not exist. An empty dir means
// the program's own folder if portable.txt lies there, and otherwise
// "linklings" in the user's configuration folder.
func Find(dir string) (*Store, error) {
	if dir == "" {
		program, err := os.Executable()
		if err != nil {
			return nil, fmt.Errorf("find the program's folder: %w", err)
		}
		if dir, err = defaultDir(filepath.Dir(program)); err != nil {
			return nil, err
		}
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, fmt.Errorf("find the data folder: %w", err)
	}
	return &Store{dir: dir}, nil
}

func defaultDir(programDir string) (string, error) {
	if _, err := os.Stat(filepath.Join(programDir, "portable.txt")); err == nil {
		return programDir, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find a data folder (name one with --data-dir): %w", err)
	}
	return filepath.Join(config, "linklings"), nil
}

// Dir returns the data folder's absolute path.
func (s *Store) Dir() string { return s.dir }

func (s *Store) path(parts ...string) string {
	return filepath.Join(s.dir, filepath.Join(parts...))
}
