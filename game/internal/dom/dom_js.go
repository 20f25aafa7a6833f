// Package dom has what the shell needs of a browser's page.
package dom

import (
	"errors"
	"syscall/js"
)

// Listen handles events for the life of the page, before the target's children
// do. The handler must not block.
func Listen(target js.Value, handle func(event js.Value), names ...string) {
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	for _, name := range names {
		target.Call("addEventListener", name, handler, true)
	}
}

// Await waits for a promise.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		settled <- nil
		return nil
	})
	defer kept.Release()
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(js.Global().Call("String", args[0]).String())
		return nil
	})
	defer broken.Release()
	promise.Call("then", kept, broken)
	err := <-settled
	return value, err
}

// Document is the page.
func Document() js.Value { return js.Global().Get("document") }
