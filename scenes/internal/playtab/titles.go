package playtab

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"

	"linklings/assets"
	"linklings/game"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/cartcase"
)

const (
	caseWidth, caseHeight   = 40, 38
	labelWidth, labelHeight = 32, 26
)

// A title is something to play: an edition or a cart.
type title struct {
	saves.Shelf
	cart  *mods.Cart // nil for an edition
	shell game.Colour
	label *image.RGBA // the cart's own, if it has one
	fault error       // why the cart cannot be played
}

func listTitles(dataDir string) ([]title, error) {
	var titles []title
	for i, edition := range assets.Editions() {
		titles = append(titles, title{Shelf: saves.Shelf{Edition: edition}, shell: [...]game.Colour{game.Flame3, game.Plum2}[i%2]})
	}
	carts, err := mods.Library{Dir: dataDir}.Carts()
	for _, cart := range carts {
		titles = append(titles, title{saves.Shelf{Edition: cart.Base, Cart: cart.ID}, cart, cartcase.Colour(cart), shrinkLabel(cart.Label), cart.Check()})
	}
	return titles, err
}

func shrinkLabel(file []byte) *image.RGBA {
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	label := image.NewRGBA(image.Rect(0, 0, labelWidth, labelHeight))
	draw.ApproxBiLinear.Scale(label, label.Rect, picture, picture.Bounds(), draw.Src, nil)
	return label
}

func (c title) name(f *game.Frame) string {
	if c.cart != nil {
		return c.cart.Title
	}
	return f.T("play.edition." + c.Edition + ".name")
}

func (c title) subtitle(f *game.Frame) string {
	if c.cart != nil {
		return c.cart.Author
	}
	return f.T("play.edition." + c.Edition + ".about")
}

func (t *Tab) titleRail(f *game.Frame, c *game.Column) {
	explained := t.title()
	for i, title := range t.titles {
		item := c.Item(title.name(f), caseHeight+8)
		if item.Focused {
			explained = title
		}
		picture, words := game.CutLeft(item.Rect, caseWidth)
		picture = game.Centred(picture, caseWidth, caseHeight)
		if title.drawCase(f, picture); title.cart != nil {
			cartcase.Finish(f, picture.Inset(4), title.cart.Finish)
		}
		words.Min.X += 5
		line, words := game.CutTop(words, game.LineHeight+3)
		if i == t.chosen {
			var mark image.Rectangle
			mark, line = game.CutRight(line, 8)
			f.TextIn(mark, game.AlignRight, game.Moss1, "✓")
		}
		f.TextIn(line, game.AlignLeft, item.Ink, title.name(f))
		for n, text := range f.Wrap(title.subtitle(f), words.Dx()) {
			if n < 2 {
				f.Text(words.Min.X, words.Min.Y+1+n*11, item.Dim, text)
			}
		}
		if item.Pressed {
			t.choose(f, title.Shelf, t.focusLatest)
		}
	}
	if explained.cart == nil {
		c.Space(2)
		c.Text(explained.explanation(f))
		c.Note(f.T("play.edition.both"))
	}
}

func (c title) explanation(f *game.Frame) string { return f.T("play.edition." + c.Edition + ".more") }

// aboutEdition heads the slots in a window too narrow for the rail,
// until there is a save. It returns the height that it took.
func (t *Tab) aboutEdition(f *game.Frame, c *game.Column) int {
	chosen := t.title()
	if chosen.cart != nil || len(t.slots) > 0 {
		return 0
	}
	words := chosen.subtitle(f) + " " + chosen.explanation(f)
	c.Note(words)
	const gap = 3 // that a column leaves round a note
	return f.Height(words, c.Width()-2) + gap
}

func (t *Tab) titleChoice(f *game.Frame, c *game.Column) {
	var names []string
	for _, title := range t.titles {
		names = append(names, title.name(f))
	}
	if index := t.chosen; c.Choice(f.T("play.game"), names, &index) {
		t.choose(f, t.titles[index].Shelf, nil)
	}
}

// drawCase draws a title as a little cartridge.
func (c title) drawCase(f *game.Frame, r image.Rectangle) {
	const notch = 4
	x, y, w, h := r.Min.X, r.Min.Y, r.Dx(), r.Dy()
	f.Fill(game.Rect(x+1, y, w-notch-1, h), game.Ink0)
	f.Fill(game.Rect(x, y+1, w-notch, h-2), game.Ink0)
	f.Fill(game.Rect(x+1, y+notch, w-1, h-notch-1), game.Ink0)
	f.Fill(game.Rect(x+1, y+notch, w-2, h-notch), game.Ink0)
	f.Fill(game.Rect(x+1, y+1, w-notch-2, h-2), c.shell)
	f.Fill(game.Rect(x+1, y+notch+1, w-2, h-notch-2), c.shell)
	f.Fill(game.Rect(x+1, y+1, w-notch-2, 1), game.Snow4.Alpha(110))
	f.Fill(game.Rect(x+1, y+h-3, w-2, 2), game.Ink0.Alpha(80))
	f.Fill(game.Rect(x+5, y+3, w-notch-10, 1), game.Ink0.Alpha(80))
	label := game.Rect(x+(w-labelWidth)/2, y+7, labelWidth, labelHeight)
	f.Fill(label.Inset(-1), game.Ink0.Alpha(110))
	f.Fill(label, game.Cream4)
	if c.label != nil {
		f.DrawImage(c.label, label.Min.X, label.Min.Y, game.Look{})
		return
	}
	mascot, sky := "latchet.icon", game.Cream3
	switch c.Shelf {
	case saves.Shelf{Edition: "dawn"}:
		mascot, sky = "frondle.icon", game.Foam3
	case saves.Shelf{Edition: "dusk"}:
		mascot, sky = "kindlet.icon", game.Sea1
	}
	f.Fill(label, sky)
	f.Clip(label, func() { f.Draw(mascot, label.Min.X, label.Min.Y) })
}

// aboutCart heads the slots of a cart with what it is, and what is wrong with it.
func (t *Tab) aboutCart(f *game.Frame, c *game.Column) {
	cart := t.title().cart
	if cart == nil {
		return
	}
	if cart.Err == nil {
		seal := map[mods.Seal]string{mods.Unsealed: "play.seal.open", mods.SealedPlus: "play.seal.plus", mods.Sealed: "play.seal.sealed"}
		c.Heading(f.T("play.cart", "title", cart.Title, "version", cart.Version, "seal", f.T(seal[cart.Seal])))
		c.Note(cart.Summary)
	}
	if err := t.title().fault; err != nil {
		c.Warn(f.Explain(err))
		c.Note(f.T("play.reinstall"))
	}
}
