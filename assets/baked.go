//go:build !js

package assets

import (
	"embed"
	"encoding/base64"
	"io/fs"
	"path"
	"strings"
)

// baked holds a sheet (NAME.png) and its index (NAME.txt) for each art file.
//
//go:embed baked
var baked embed.FS

// sheetIndexes gives each sheet's index, by the sheet's name.
func sheetIndexes() map[string]string {
	indexes := map[string]string{}
	for _, file := range built(fs.Glob(baked, "baked/*.txt")) {
		indexes[strings.TrimSuffix(path.Base(file), ".txt")] = string(built(baked.ReadFile(file)))
	}
	return indexes
}

func sheetFile(sheet string) []byte { return built(baked.ReadFile("baked/" + sheet + ".png")) }

// A Pack is one download of a browser's pictures.
type Pack struct {
	// Indexes are those of every pack's sheets, and come in the first.
	Indexes map[string]string `json:",omitempty"`
	Sheets  map[string]string // PNGs, in base64
}

// Packs sorts the sheets that a browser draws from into its downloads, by name.
func Packs() map[string]Pack {
	packs := map[string]Pack{
		firstPack:     {Indexes: map[string]string{}, Sheets: map[string]string{}},
		creaturesPack: {Sheets: map[string]string{}},
		battlePack:    {Sheets: map[string]string{}},
	}
	for sheet, index := range sheetIndexes() {
		if strings.HasPrefix(sheet, "world-") || strings.HasPrefix(sheet, "trainers-") || sheet == "backdrops-bosses" { // a browser has no adventure
			continue
		}
		packs[firstPack].Indexes[sheet] = index
		packs[packOf(sheet)].Sheets[sheet] = base64.StdEncoding.EncodeToString(sheetFile(sheet))
	}
	return packs
}
