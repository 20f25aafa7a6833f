//go:build unix

package backup

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// inheritOwner gives what root has restored to the user whom the relay runs as:
// the owner of its folder or, if root has only now made that, of the one above.
func inheritOwner(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, path := range []string{dir, filepath.Dir(dir)} {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		owner := info.Sys().(*syscall.Stat_t)
		if owner.Uid != 0 {
			return giveAll(dir, int(owner.Uid), int(owner.Gid))
		}
	}
	return nil
}

func giveAll(dir string, user, group int) error {
	root, err := os.OpenRoot(dir) // so that no link in it leads elsewhere
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return root.Lchown(name, user, group)
	})
}
