package assets

import "embed"

// baked leaves out the overworld's sheets, which a browser never draws.
//
//go:embed baked/backdrops-* baked/creatures-* baked/items-* baked/ui-*
var baked embed.FS
