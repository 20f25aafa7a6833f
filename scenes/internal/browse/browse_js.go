package browse

import (
	"io/fs"
	"syscall/js"
	"testing/fstest"

	"linklings/game"
	"linklings/scenes/internal/errand"
)

// maxChosen bounds what is read of a file. Whatever reads it has a lower limit of its own.
const maxChosen = 64 << 20

// New makes a dialog that opens the browser's own chooser of files, and calls
// then, after closing, with the one chosen.
func New(title, _, _ string, then func(*game.Frame, File)) game.Scene {
	chosen := make(chan File, 1)
	input := js.Global().Get("document").Call("createElement", "input")
	input.Set("type", "file") // of any kind, as a phone greys out those whose extension it does not know
	input.Set("onchange", js.FuncOf(func(js.Value, []js.Value) any {
		if file := input.Get("files").Index(0); file.Truthy() {
			read(file, chosen)
		}
		return nil
	}))
	input.Call("click")
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		file, ok := game.Poll(chosen)
		if !ok {
			file, ok = Dropped(f, "")
		}
		if ok {
			f.Pop()
			then(f, file)
			return
		}
		switch c.Buttons(f.T("browse.choose"), f.T("shell.cancel")) {
		case 0:
			input.Call("click")
		case 1:
			f.Pop()
		}
		c.Note(f.T("browse.drop"))
	})
}

func read(file js.Value, chosen chan<- File) {
	name := file.Get("name").String()
	reader := js.Global().Get("FileReader").New()
	var ended js.Func
	ended = js.FuncOf(func(js.Value, []js.Value) any {
		defer ended.Release()
		open := func() (fs.File, error) { return nil, fs.ErrPermission }
		if result := reader.Get("result"); result.Truthy() {
			data := make([]byte, result.Get("byteLength").Int())
			js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(result))
			open = func() (fs.File, error) { return fstest.MapFS{"file": {Data: data}}.Open("file") }
		}
		select {
		case chosen <- File{Name: name, Open: open}:
		default:
		}
		return nil
	})
	reader.Set("onloadend", ended)
	reader.Call("readAsArrayBuffer", file.Call("slice", 0, maxChosen))
}

// Export has write make a file, which the browser downloads.
func Export(f *game.Frame, write func() (name string, err error)) {
	var name string
	errand.Run(f, func() (err error) {
		name, err = write()
		return err
	}, func(f *game.Frame) { f.Toast(f.T("browse.downloaded", "file", name)) })
}
