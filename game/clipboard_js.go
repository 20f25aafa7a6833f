package game

import (
	"errors"
	"syscall/js"
)

type systemClipboard struct{}

func (systemClipboard) Read() (string, error) { return callClipboard("readText") }

func (systemClipboard) Write(text string) error {
	_, err := callClipboard("writeText", text)
	return err
}

var errNoClipboard = errors.New("the browser does not let the page use the clipboard")

func callClipboard(method string, args ...any) (string, error) {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if clipboard.IsUndefined() {
		return "", errNoClipboard
	}
	var text string
	result := make(chan error, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		text = args[0].String()
		result <- nil
		return nil
	})
	defer done.Release()
	refused := js.FuncOf(func(js.Value, []js.Value) any {
		result <- errNoClipboard
		return nil
	})
	defer refused.Release()
	clipboard.Call(method, args...).Call("then", done, refused)
	err := <-result
	return text, err
}
