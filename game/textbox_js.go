package game

import (
	"fmt"
	"syscall/js"

	"linklings/game/internal/dom"
)

// A textBoxElement keeps the page's field as the shell's [TextBox] describes it.
type textBoxElement struct {
	canvas    js.Value
	scale     float64 // device pixels to a point
	holder    js.Value
	field     js.Value
	shown     TextBox
	edit      BoxEdit
	composing bool // an input method is at work, and the text must be left alone
}

func (b *textBoxElement) takeEdit() BoxEdit {
	edit := b.edit
	b.edit = BoxEdit{}
	return edit
}

func (b *textBoxElement) show(box TextBox) {
	wasOpen, open := !b.shown.Place.Empty(), !box.Place.Empty()
	another := box.Kind != b.shown.Kind || box.Title != b.shown.Title
	if wasOpen && (!open || another) {
		b.canvas.Call("focus")
		b.field.Call("remove")
	}
	if open && (!wasOpen || another) {
		b.open(box)
	} else if open && box.Place != b.shown.Place {
		b.place(box)
	}
	// The game may have left out or added characters.
	if open && box.Kind != CopyBox && !box.Pending && !b.composing && !b.edit.Changed && b.field.Get("value").String() != box.Text {
		b.field.Set("value", box.Text)
	}
	b.shown = box
}

func (b *textBoxElement) open(box TextBox) {
	page := dom.Document()
	if b.holder.IsUndefined() {
		b.holder = page.Call("createElement", "div")
		page.Get("body").Call("append", b.holder)
		dom.Listen(b.holder, b.handle, "input", "keydown", "copy", "compositionstart", "compositionend")
	}
	tag := "input"
	if box.Kind == PasteBox || box.Kind == CopyBox {
		tag = "textarea"
	}
	b.field, b.edit, b.composing = page.Call("createElement", tag), BoxEdit{}, false
	if box.Kind == SecretBox {
		b.field.Set("type", "password")
	}
	for name, value := range map[string]string{
		"aria-label": box.Title, "dir": "auto", "enterkeyhint": "done",
		"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false",
	} {
		b.field.Call("setAttribute", name, value)
	}
	b.field.Set("readOnly", box.Kind == CopyBox)
	b.field.Set("value", box.Text)
	b.place(box)
	b.holder.Call("append", b.field)
	b.field.Call("focus")
	if box.Kind != PasteBox { // so that typing replaces it, as a phone makes erasing slow
		b.field.Call("select")
	}
}

func (b *textBoxElement) place(box TextBox) {
	points := func(pixels int) float64 { return float64(pixels) / b.scale }
	// With letters under 16px, an iPhone zooms the page.
	b.field.Get("style").Set("cssText", fmt.Sprintf("position:fixed;left:%.1fpx;top:%.1fpx;width:%.1fpx;height:%.1fpx;box-sizing:border-box;"+
		"margin:0;padding:2px 8px;border:0;outline:0;resize:none;background:transparent;color:#%08x;caret-color:#%08x;font:18px system-ui,sans-serif",
		points(box.Place.Min.X), points(box.Place.Min.Y), points(box.Place.Dx()), points(box.Place.Dy()), uint32(Snow4), uint32(Gold3)))
}

func (b *textBoxElement) handle(event js.Value) {
	switch event.Get("type").String() {
	case "compositionstart":
		b.composing = true
	case "compositionend":
		b.composing = false
	case "copy":
		b.edit.Accepted = b.shown.Kind == CopyBox
	case "input":
		b.edit.Changed, b.edit.Text = true, b.field.Get("value").String()
		b.edit.Accepted = b.edit.Accepted || b.shown.Kind == PasteBox && event.Get("inputType").String() == "insertFromPaste"
	case "keydown":
		const inputMethodKey = 229 // Safari's only sign that Enter chose a word
		if event.Get("isComposing").Truthy() || event.Get("repeat").Truthy() || event.Get("keyCode").Equal(js.ValueOf(inputMethodKey)) {
			return
		}
		key := event.Get("key").String()
		b.edit.Accepted = b.edit.Accepted || key == "Enter" && b.shown.Kind != PasteBox
		b.edit.Cancelled = b.edit.Cancelled || key == "Escape"
	}
}
