package app

import (
	"regexp"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
)

// madeUp matches the names that release 1.0.0 gave to players who had chosen none.
var madeUp = regexp.MustCompile(`#\d{3}$`)

// ChosenName is the one that the player goes by with other people, or "".
func (a *App) ChosenName() string {
	name := protocol.CleanName(a.Options.OnlineName)
	if !protocol.ValidName(name) || madeUp.MatchString(name) {
		return ""
	}
	return name
}

// KeepName makes a name the chosen one.
func (a *App) KeepName(name string) {
	a.SetOptions(func(o *saves.Options) { o.OnlineName = name })
}

// NameEntry asks for a name that can be chosen.
func NameEntry(f *game.Frame) game.Entry {
	problem, numbered := f.T("online.refused.bad_name"), f.T("online.account.numbered")
	return game.Entry{Title: f.T("online.account.ask_name"), Max: protocol.MaxName, Check: func(text string) string {
		switch {
		case !protocol.ValidName(text):
			return problem
		case madeUp.MatchString(text):
			return numbered
		}
		return ""
	}}
}
