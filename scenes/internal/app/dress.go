package app

import (
	"image"

	"linklings/assets/typeset"
	"linklings/game"
	"linklings/loader"
)

// Dress gives content in the language that the player has chosen at each moment.
// Push an adventure or arena with f.PushSkinned(scene, game.NewSkin(a.Dress(content))).
func (a *App) Dress(content *loader.Content) game.Content {
	if content.Hooks != nil {
		a.Scripted = content
	}
	return &dressed{app: a, content: content, shinies: map[string]*image.RGBA{}}
}

type dressed struct {
	app       *App
	content   *loader.Content
	shinies   map[string]*image.RGBA
	language  string
	catalogue *loader.Catalogue
}

func (d *dressed) words() *loader.Catalogue {
	if language := d.app.Options.Language; d.catalogue == nil || language != d.language {
		d.language, d.catalogue = language, d.content.Catalogue(language)
	}
	return d.catalogue
}

func (d *dressed) Text(key string, args ...string) string { return d.words().Text(key, args...) }
func (d *dressed) Fonts() []*typeset.Font                 { return d.content.Fonts(d.app.Options.Language) }
func (d *dressed) Explain(err error) string               { return d.words().Explain(err) }
