//go:build !js

package assets

import (
	"io/fs"
	"path"
	"strings"
)

// PicturesByFile lists the baked pictures under the art file that draws them, as
// "creatures-kindlet" for art/creatures/kindlet.art.
func PicturesByFile() map[string][]string {
	names := map[string][]string{}
	for _, index := range built(fs.Glob(baked, "baked/*.txt")) {
		file := strings.TrimSuffix(strings.TrimSuffix(path.Base(index), ".txt"), ".idle")
		for line := range strings.Lines(string(built(baked.ReadFile(index)))) {
			names[file] = append(names[file], strings.Fields(line)[0])
		}
	}
	return names
}
