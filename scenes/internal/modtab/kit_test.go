package modtab_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestKitIsWrittenFromTheTab(t *testing.T) {
	p := open(t, t.TempDir())
	p.Press("More")
	p.Shot("mods-more")
	p.Press(p.T("modtab.kit"))
	p.Press(p.T("browse.copy"))
	p.Shot("mods-kit")
	_, err := os.Stat(filepath.Join(p.Clipboard, "docs", "modding.md"))
	must(t, err)
}
