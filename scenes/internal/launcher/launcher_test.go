package launcher

import (
	"testing"

	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

func TestMain(m *testing.M) { drive.Main(m) }

func TestEveryDeviceReachesEveryTab(t *testing.T) {
	p := drive.Start(t, New, drive.Pad())
	p.See("New game")
	p.Shot("launcher")
	for _, want := range []app.Tab{app.OnlineTab, app.LinkTab, app.ModsTab, app.OptionsTab, app.PlayTab} {
		if p.Tap(game.NextTab); p.App.Tab != want {
			t.Fatalf("the shoulder button opened tab %d, want %d", p.App.Tab, want)
		}
	}
	p.Resize(640, 480)
	p.Press("LINK")
	p.See("Host or join a link")
	p.Shot("launcher-link")
	p.Press("OPTIONS")
	p.Focus("Language")
	if p.Click("ONLINE"); p.App.Tab != app.OnlineTab {
		t.Errorf("a click opened tab %d", p.App.Tab)
	}
}

func TestTheFirstVisitOnlineStartsInTheCard(t *testing.T) {
	p := drive.Start(t, New)
	p.See("New game")
	p.Tap(game.NextTab)
	p.See("Your name")
	p.Tick(5)
	if first := p.Screen().Controls[0]; first.Label != "Play now" || !first.Focused {
		t.Errorf("the first control is %+v", first)
	}
}

func TestACrashIsToldAndQuittingAsks(t *testing.T) {
	p := drive.Start(t, New, drive.Flags(app.Flags{CrashReport: "crashes/report.txt"}))
	p.See("a report is in crashes/report.txt")
	p.Press("OK")
	p.Tap(game.Back)
	p.See("Leave Linklings?")
	if p.Press("Quit"); !p.Ended() {
		t.Error("the game went on")
	}
}
