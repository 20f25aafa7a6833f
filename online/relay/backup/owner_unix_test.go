//go:build unix

package backup

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRootRestoresForTheRelaysUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give files away")
	}
	t.Parallel()
	const user = 61234
	data := t.TempDir()
	must(t, os.Chown(data, user, user))
	dir := filepath.Join(data, "relay")
	_, err := Restore(dir, backUp(t, newRelay(t, "")))
	must(t, err)
	for _, name := range []string{".", "relay.db", "relay.key", "relay.lock", "acme/ca.example/account"} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if owner := info.Sys().(*syscall.Stat_t).Uid; owner != user {
			t.Errorf("%s belongs to %d", name, owner)
		}
	}
}
