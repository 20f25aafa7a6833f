//go:build !js

package assets

import "embed"

// baked holds a sheet (NAME.png) and its index (NAME.txt) for each art file.
//
//go:embed baked
var baked embed.FS
