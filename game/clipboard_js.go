package game

import (
	"errors"
	"syscall/js"

	"linklings/game/internal/dom"
)

// systemClipboard is navigator.clipboard, which a page on plain HTTP does not have.
type systemClipboard struct{}

var errNoClipboard = errors.New("the browser does not let the page use the clipboard")

func (systemClipboard) Read() (string, error) {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if clipboard.IsUndefined() || clipboard.Get("readText").IsUndefined() {
		return "", errNoClipboard
	}
	text, err := dom.Await(clipboard.Call("readText"))
	if err != nil {
		return "", err
	}
	return text.String(), nil
}

func (systemClipboard) Write(text string) error {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if clipboard.IsUndefined() {
		return copySelection(text)
	}
	_, err := dom.Await(clipboard.Call("writeText", text))
	return err
}

// copySelection copies as a player would, which browsers allow just after a press.
func copySelection(text string) error {
	page := dom.Document()
	focused, area := page.Get("activeElement"), page.Call("createElement", "textarea")
	area.Set("value", text)
	area.Set("readOnly", true) // or a phone would raise its keyboard
	area.Get("style").Set("cssText", "position:fixed;top:0;opacity:0;font-size:16px")
	page.Get("body").Call("append", area)
	area.Call("select")
	copied := page.Call("execCommand", "copy").Bool()
	area.Call("remove")
	focused.Call("focus")
	if !copied {
		return errNoClipboard
	}
	return nil
}
