// Package docs embeds the manual, from which the modding kit takes its pages.
package docs

import "embed"

// Pages holds every page and picture.
//
//go:embed *.md img
var Pages embed.FS
