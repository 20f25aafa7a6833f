package loader

import "testing"

func TestAReplacedTileLosesItsDetail(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "art/a.art", "scene grass 16,16\nrect snow3 0,0 16,16\nend")
	c := normal(dir)
	for name, want := range map[string]bool{"grass.detail": false, "path.detail": true} {
		if _, has := c.Picture(name); has != want {
			t.Errorf("%s exists: %v %s", name, has, failures(c))
		}
	}
}
