package app

import (
	"image"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/assets/typeset"
	"linklings/game"
	"linklings/loader"
)

// Localise gives content in the language that the player has chosen at each moment.
// Push an adventure or arena with f.PushSkinned(scene, game.NewSkin(a.Localise(content))).
func (a *App) Localise(content *loader.Content) game.Content {
	if content.Hooks != nil {
		a.Scripted = content
	}
	return &localised{app: a, content: content, shinies: map[string]*image.RGBA{}}
}

type localised struct {
	app       *App
	content   *loader.Content
	shinies   map[string]*image.RGBA
	language  string
	catalogue *loader.Catalogue
}

func (l *localised) words() *loader.Catalogue {
	if language := l.app.Options.Language; l.catalogue == nil || language != l.language {
		l.language, l.catalogue = language, l.content.Catalogue(language)
	}
	return l.catalogue
}

func (l *localised) Text(key string, args ...string) string   { return l.words().Text(key, args...) }
func (l *localised) Fonts() []*typeset.Font                   { return l.content.Fonts(l.app.Options.Language) }
func (l *localised) Explain(err error) string                 { return l.words().Explain(err) }
func (l *localised) Animation(id string) *animation.Animation { return l.content.Animation(id) }

func (l *localised) Manner(species string) manner.Manner { return l.content.Manner(species) }
