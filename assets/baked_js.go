package assets

import (
	"encoding/base64"
	"syscall/js"
)

func sheetIndexes() map[string]string {
	listed, indexes := awaitPack(firstPack).Get("Indexes"), map[string]string{}
	sheets := js.Global().Get("Object").Call("keys", listed)
	for i := range sheets.Length() {
		sheet := sheets.Index(i).String()
		indexes[sheet] = listed.Get(sheet).String()
	}
	return indexes
}

func sheetFile(sheet string) []byte {
	return built(base64.StdEncoding.DecodeString(awaitPack(packOf(sheet)).Get("Sheets").Get(sheet).String()))
}

// awaitPack holds up even a frame until a pack has come, and the page says so
// meanwhile. So no scene has to cope with a picture that is still on its way.
func awaitPack(name string) js.Value {
	arrived := make(chan js.Value, 1)
	give := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arrived <- args[0]
		return nil
	})
	defer give.Release()
	js.Global().Get("linklings").Call("needPack", name, give)
	return <-arrived
}
