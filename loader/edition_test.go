package loader

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"testing"

	"linklings/mods/document"
)

// The kit hands these files to modders, whose copies go through the other reader.
func TestTheEditionsFilesReadAlikeAsAMods(t *testing.T) {
	files := os.DirFS("../assets/editions")
	for _, name := range must(filesIn(files, ".", ".toml")) {
		asJSON := func(read func(fs.FS, string) (*document.File, error)) []byte {
			return must(json.Marshal(must(read(files, name)).Root))
		}
		if !bytes.Equal(asJSON(document.ReadOwn), asJSON(document.Read)) {
			t.Errorf("%s is read in two ways", name)
		}
	}
}
