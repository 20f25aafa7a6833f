package onlinetab_test

import (
	"os/exec"
	"strings"
	"testing"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/onlinetab"
)

func TestOnlyHostingAndItsWiringNeedTheRelay(t *testing.T) {
	listing := must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "linklings/scenes/...").Output())
	var need []string
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, "linklings/online/relay") || strings.Contains(line, "sqlite") {
			need = append(need, strings.Fields(line)[0])
		}
	}
	const want = "linklings/scenes linklings/scenes/internal/launcher linklings/scenes/internal/onlinetab/hosting"
	if got := strings.Join(need, " "); got != want {
		t.Errorf("the relay or SQLite is built into %s", got)
	}
}

// tabAlone is the ONLINE tab with no launcher round it.
type tabAlone struct{ tab *onlinetab.Tab }

func (tabAlone) Surface() game.Surface { return game.Desk }
func (s tabAlone) Run(f *game.Frame)   { s.tab.Run(f, f.Bounds()) }

func TestAGameThatCannotHostStillJoins(t *testing.T) {
	withoutHosting := func(a *app.App) game.Scene {
		a.Tab = app.OnlineTab
		return tabAlone{onlinetab.New(a, nil)}
	}
	p := player{drive.Start(t, withoutHosting, drive.Options(func(o *saves.Options) { o.OnlineName = "Wren" }))}
	p.See("Paste invite")
	if p.has("Host here") {
		p.Fatalf("hosting is on offer")
	}
	p.enter(startRelay(t), "")
	p.See("Nothing is on yet")
}
