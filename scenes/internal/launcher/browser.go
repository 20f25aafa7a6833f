package launcher

import (
	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab"
	"linklings/scenes/internal/optiontab"
)

// InBrowser makes the launcher that a browser shows.
func InBrowser(a *app.App) game.Scene {
	return withTabs(a, [...]tab{app.OnlineTab: onlinetab.New(a, nil), app.OptionsTab: optiontab.New(a)})
}
