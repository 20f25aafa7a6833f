package saves

import (
	"path/filepath"
	"strings"
)

// ReadSave reads a slot's file, a backup or an export, wherever it lies, and
// brings it up to date with this store's trades. It takes no lock and writes nothing.
func (s *Store) ReadSave(path string) (*Save, error) {
	file, err := readFile(path)
	if err != nil {
		return nil, err
	}
	save, err := s.decodeSave(path, file)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(path), SaveExtension) {
		err = save.check()
	} else {
		_, err = save.folder()
	}
	if err != nil {
		return nil, &Error{Damaged, path, err}
	}
	slot, _, _ := strings.Cut(filepath.Base(path), saveSuffix)
	save.SealBroken = save.SealBroken || exists(filepath.Join(filepath.Dir(path), slot+saveSuffix+unsealedSuffix))
	return save, nil
}
