// Package download is the dialog by which a player agrees to get carts or mods
// from somebody else, and then watches them come.
package download

import (
	"context"
	"image"
	"sync/atomic"

	"linklings/game"
)

// An Item is a cart or a mod, as the one who offers it describes it.
type Item struct {
	Title, Version, Author string
	Size                   int64
}

// An Offer is what the player is asked to agree to.
type Offer struct {
	// Title is the dialog's.
	Title string
	Items []Item
	// Terms say where the items come from, and all that agreeing will change.
	Terms string
	// Rows, if set, adds to the terms: warnings, or a choice.
	Rows func(*game.Frame, *game.Column)
	// Agree labels the button.
	Agree string
	// Get runs off the frame once the player has agreed. It tells progress how many
	// bytes of all the items have come. Until that is all of them the player may
	// cancel, which ends ctx, and then it must keep nothing.
	Get func(ctx context.Context, progress func(bytes int64)) error
	// Then follows success, once the dialog has closed. It may be nil.
	Then func(*game.Frame)
}

type dialog struct {
	game.Scene
	offer Offer
	size  int64

	task    game.Tasks
	cancel  context.CancelFunc // nil unless a transfer has begun and not failed
	moved   atomic.Int64
	failure error
	done    bool
}

// Ask opens the dialog. A failure is shown in it, and the player may try again.
func Ask(f *game.Frame, offer Offer) { f.Push(newDialog(offer)) }

func newDialog(offer Offer) *dialog {
	d := &dialog{offer: offer}
	for _, item := range offer.Items {
		d.size += item.Size
	}
	d.Scene = game.Dialog(offer.Title, d.body)
	return d
}

// Agreed is Ask for a player who has already chosen, so the transfer starts at once.
func Agreed(f *game.Frame, offer Offer) {
	d := newDialog(offer)
	d.start()
	f.Push(d)
}

func (d *dialog) Run(f *game.Frame) {
	d.task.Finish(f)
	if d.done && !f.Covered() { // or closing would close what is above too
		f.Pop()
		if d.offer.Then != nil {
			d.offer.Then(f)
		}
		return
	}
	if d.finishing() {
		f.Pressed(game.Back) // too late
	}
	d.Scene.Run(f)
}

// Close stops a transfer, and keeps the game from ending in the middle of a write.
func (d *dialog) Close() (finish func()) {
	if d.cancel == nil {
		return nil
	}
	d.cancel()
	return d.task.Wait
}

func (d *dialog) finishing() bool { return d.cancel != nil && d.moved.Load() >= d.size }

func (d *dialog) body(f *game.Frame, c *game.Column) {
	for i, item := range d.offer.Items {
		row, border := c.Row(itemHeight), game.Cream2
		// A long question may not fit, so its focus starts at the top, and not on the buttons.
		long := d.offer.Rows != nil && d.cancel == nil && d.failure == nil
		if i == 0 && long && f.Control(row, "", true).Focused {
			border = game.Gold2
		}
		drawItem(f, row, border, item)
	}
	c.Space(3)
	if d.cancel != nil {
		d.showProgress(f, c)
		return
	}
	agree := d.offer.Agree
	if d.failure == nil {
		c.Note(d.offer.Terms)
	}
	if d.offer.Rows != nil {
		d.offer.Rows(f, c)
	}
	if d.failure != nil {
		c.Warn(f.Explain(d.failure))
		agree = f.T("download.again")
	}
	c.Space(3)
	f.Irreversible(agree)
	switch c.Buttons(f.T("shell.cancel"), agree) {
	case 0:
		f.Pop()
	case 1:
		d.start()
	}
}

func (d *dialog) start() {
	ctx, cancel := context.WithCancel(context.Background())
	d.cancel = cancel
	d.moved.Store(0)
	d.task.Go(func() func(*game.Frame) {
		defer cancel()
		err := d.offer.Get(ctx, d.moved.Store)
		return func(f *game.Frame) {
			d.done, d.failure = err == nil, err
			if err != nil {
				d.cancel = nil
				f.Sound("ui.refuse")
			}
		}
	})
}

func (d *dialog) showProgress(f *game.Frame, c *game.Column) {
	moved := min(d.moved.Load(), d.size)
	Bar(f, c, moved, d.size)
	status := f.T("download.progress", "moved", SizeText(f, moved), "size", SizeText(f, d.size))
	if d.finishing() {
		status = f.T("download.checking")
	}
	f.TextIn(c.Row(game.LineHeight+2), game.AlignCentre, game.Ink2, status)
	if c.If(!d.finishing()).Button(f.T("shell.cancel")) {
		f.Pop()
	}
}

// SizeText words a number of bytes, rounding up.
func SizeText(f *game.Frame, bytes int64) string {
	const kibibyte, mebibyte = 1 << 10, 1 << 20
	if bytes < mebibyte {
		return f.T("download.kib", "size", f.Digits(int((bytes+kibibyte-1)/kibibyte)))
	}
	tenths := int((bytes*10 + mebibyte - 1) / mebibyte)
	return f.T("download.mib", "whole", f.Digits(tenths/10), "tenth", f.Digits(tenths%10))
}

const itemHeight, barHeight = 34, 10

func drawItem(f *game.Frame, r image.Rectangle, border game.Colour, item Item) {
	f.Fill(r, border)
	f.Fill(r.Inset(1), game.Cream4)
	picture, words := game.CutLeft(r.Inset(4), 26)
	drawParcel(f, game.Centred(picture, 22, 24))
	words.Min.X += 4
	top, bottom := game.CutTop(words, game.LineHeight)
	version, top := game.CutRight(top, min(f.Width(item.Version)+4, top.Dx()/3))
	f.TextIn(top, game.AlignLeft, game.Ink0, item.Title)
	f.TextIn(version, game.AlignRight, game.Ink2, item.Version)
	sizeText := SizeText(f, item.Size)
	size, bottom := game.CutRight(bottom, f.Width(sizeText)+4)
	f.TextIn(size, game.AlignRight, game.Ink2, sizeText)
	if item.Author != "" {
		f.TextIn(bottom, game.AlignLeft, game.Ink2, f.T("download.by", "author", item.Author))
	}
}

// drawParcel draws a case that is still wrapped, since its own colours come with it.
func drawParcel(f *game.Frame, r image.Rectangle) {
	const bowHeight, lidHeight = 5, 7
	bow, box := game.CutTop(r, bowHeight)
	lid, _ := game.CutTop(box, lidHeight)
	box.Min.X, box.Max.X = box.Min.X+1, box.Max.X-1
	middle := r.Min.X + r.Dx()/2
	for _, x := range [...]int{middle - 7, middle} {
		loop := game.Rect(x, bow.Min.Y, 7, bowHeight+1)
		f.Fill(loop, game.Ink0)
		f.Fill(loop.Inset(1), game.Gold3)
		f.Fill(loop.Inset(2), game.Gold1)
	}
	f.Fill(box, game.Ink0)
	f.Fill(box.Inset(1), game.Plum2)
	f.Fill(lid, game.Ink0)
	f.Fill(lid.Inset(1), game.Plum3)
	f.Fill(game.Rect(middle-2, lid.Min.Y+1, 4, lidHeight-2), game.Gold4)
	f.Fill(game.Rect(middle-2, lid.Max.Y, 4, box.Max.Y-lid.Max.Y-1), game.Gold3)
}

// Bar adds a row that shows how far a transfer has come.
func Bar(f *game.Frame, c *game.Column, moved, size int64) {
	r := c.Row(barHeight)
	f.Box("gauge", r)
	bar := r.Inset(2)
	bar, _ = game.CutLeft(bar, int(int64(bar.Dx())*moved/max(size, 1)))
	f.Fill(bar, game.Sea2)
	light, _ := game.CutTop(bar, 2)
	f.Fill(light, game.Sea3)
	if moved >= size { // checking takes a browser many seconds, and must not look stuck
		const glint = 24
		x := bar.Min.X - glint + 2*f.Ticks()%(bar.Dx()+glint)
		f.Fill(game.Rect(x, bar.Min.Y, glint, bar.Dy()).Intersect(bar), game.Sea3)
	}
}
