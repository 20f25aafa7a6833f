//go:build !js

package launcher

import (
	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/club"
	"linklings/scenes/internal/modtab"
	"linklings/scenes/internal/onlinetab"
	"linklings/scenes/internal/onlinetab/hosting"
	"linklings/scenes/internal/optiontab"
	"linklings/scenes/internal/playtab"
	"linklings/scenes/internal/reload"
)

// New makes the launcher.
func New(a *app.App) game.Scene {
	l := withTabs(a, [...]tab{
		app.PlayTab: playtab.New(a), app.OnlineTab: onlinetab.New(a, hosting.New(a)), app.LinkTab: club.NewTab(a),
		app.ModsTab: modtab.New(a), app.OptionsTab: optiontab.New(a),
	})
	l.followEdits = reload.Launcher(a)
	return l
}
