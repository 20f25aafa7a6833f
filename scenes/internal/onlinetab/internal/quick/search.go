package quick

import (
	"image"
	"strconv"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

const offerHeight, sceneHeight, border = 29, 136, 3

// RunSearch draws the page of a player who is waiting in a queue.
func (p *Play) RunSearch(f *game.Frame, card image.Rectangle) {
	search := p.conn.State.Search
	waited := p.conn.State.Since(search.Since).Round(time.Second)
	cancel := func(*game.Frame) { p.conn.Request(protocol.QueueLeave{}, nil) }
	headline := widgets.Headline{
		Title:  f.T("quick.searching"),
		Detail: widgets.Dotted(Title(f, protocol.Ladder{Edition: search.Edition, Queue: search.Queue}), reachText(f, search.Rating, waited)),
	}
	pane := p.ui.Header(f, card, headline, []widgets.Action{{Label: f.T("quick.cancel"), Do: cancel}})
	pane = game.Centred(pane, min(pane.Dx(), game.StageWidth+2*border), min(pane.Dy(), sceneHeight+2*border+2+offerHeight))
	offer, scene := game.CutBottom(pane, offerHeight)
	scene.Max.Y -= 2
	drawWait(f, scene, waited)
	p.offerRow(f, offer, search.Bot)
	if f.Pressed(game.Back) && !p.conn.Busy() {
		cancel(f)
	}
}

func reachText(f *game.Frame, rating int, waited time.Duration) string {
	const asGoodAsAny = 1000
	reach := protocol.SearchReach(waited)
	if reach > asGoodAsAny {
		return f.T("quick.anyone")
	}
	return f.T("quick.reach", "low", strconv.Itoa(max(0, rating-reach)), "high", strconv.Itoa(rating+reach))
}

// offerRow takes the strength of the bot on offer, or "".
func (p *Play) offerRow(f *game.Frame, r image.Rectangle, strength protocol.Strength) {
	if strength == "" {
		f.TextIn(r, game.AlignCentre, game.Ink2, f.T("quick.bot_soon", "time", widgets.SpanText(f, int(protocol.BotOfferAfter.Seconds()))))
		return
	}
	name := f.T("practice.bot", "id", string(strength))
	label := f.T("quick.take_bot", "name", name)
	item := f.Item(r, label, p.conn.State.Status == client.Online)
	icon, words := game.CutLeft(item.Rect, 23)
	f.DrawWith("icon.bot", icon.Min.X, icon.Min.Y+3, game.Look{Zoom: 2})
	first, second := game.CutTop(words, 12)
	f.TextIn(first, game.AlignLeft, item.Ink, label)
	f.TextIn(second, game.AlignLeft, item.Dim, f.T("quick.about_bot"))
	if item.Pressed && !p.conn.Busy() {
		p.conn.Request(protocol.QueueBot{Name: name}, nil)
	}
}

// drawWait shows the time waited, between a creature and the shapes of those that it might meet.
func drawWait(f *game.Frame, r image.Rectangle, waited time.Duration) {
	const portraitSize = 64
	f.Box("panel.night", r)
	scene := r.Inset(border)
	middle, ground := scene.Min.X+scene.Dx()/2, scene.Max.Y-max(0, scene.Dy()-portraitSize)/6
	foes := [...]string{"sploop", "frondle", "zipwit", "cindercoil"}
	apart := min(scene.Dx()/2-portraitSize, 52)
	f.Clip(scene, func() {
		f.Draw("meadow", middle-game.StageWidth/2, scene.Max.Y-sceneHeight)
		f.DrawWith("kindlet", middle-apart-portraitSize, ground-portraitSize, game.Look{Flip: true})
		f.DrawWith(foes[int(waited/time.Second)%len(foes)], middle+apart, ground-portraitSize, game.Look{Cover: game.Ink1})
		clock := widgets.ClockText(waited)
		plate := game.Centred(scene, 2*f.Width("00:00")+12, 26)
		f.Box("panel.night", plate)
		f.BigText(middle-f.Width(clock), plate.Min.Y+6, 2, game.Snow4, clock)
	})
}
