package scenes

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"syscall/js"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/launcher"
)

// RunInBrowser plays in the page that scenes/browser builds, on the relay that served it.
func RunInBrowser(store *saves.Store, log *slog.Logger) error {
	return game.Run(game.Placement{}, func(game.Placement) {}, func() (game.Config, error) {
		a, err := app.New(store, log, app.BrowserFlags(js.Global().Get("location").Get("href").String()))
		if err != nil {
			return game.Config{}, err
		}
		page := &browserPage{app: a, script: js.Global().Get("linklings")}
		a.EveryTick(page.tick)
		return a.Shell(launcher.InBrowser(a)), nil
	})
}

// A browserPage is the game's dealings with the page around it.
type browserPage struct {
	app     *app.App
	script  js.Value // play.js's object
	ticks   int
	alerts  int  // those that the page has been told of
	warned  bool // that storage does not work
	inLobby bool // and the page has been told
}

func (p *browserPage) tick(f *game.Frame) {
	const firstDrawn, aSecond = 2, 60
	p.ticks = f.Ticks()
	if f.Ticks() == firstDrawn {
		p.offerScreen(f.Inspector())
		p.script.Call("started")
	}
	if p.app.ReachedLobby && !p.inLobby {
		p.inLobby = true
		p.script.Call("reachedLobby")
	}
	if p.alerts != f.Alerts() {
		p.alerts = f.Alerts()
		p.script.Call("called")
	}
	if f.Ticks()%aSecond == 0 && !p.warned {
		p.warnOfStorage(f)
	}
}

func (p *browserPage) warnOfStorage(f *game.Frame) {
	var full bool
	p.warned, full = p.app.Store.Unkept()
	switch {
	case p.warned && full:
		f.Toast(f.T("saves.browser_full"))
	case p.warned:
		f.Toast(f.T("saves.browser_refused"))
	}
}

// offerScreen lets a test read what is on screen, as linklings.screen().
func (p *browserPage) offerScreen(inspect func() game.Screen) {
	p.script.Set("screen", js.FuncOf(func(js.Value, []js.Value) any {
		shown := struct {
			game.Screen
			Top   string
			Ticks int
		}{Screen: inspect(), Ticks: p.ticks}
		shown.Top = fmt.Sprintf("%T", shown.Screen.Top)
		text, _ := json.Marshal(shown) // plain data
		return string(text)
	}))
}
