package loader

import (
	"encoding/json"
	"slices"
	"sync"
	"syscall/js"

	"linklings/battle"
	"linklings/mods"
)

// A browser's game cannot read a cart. The page has a worker bake it, and keeps the bake.

// held is the arenas of the browser's carts, the latest to come first.
var held struct {
	sync.Mutex
	arenas []*Content
	read   bool // those of earlier visits are among them
}

// SealedCarts gives the arenas of the carts that the player has got.
func SealedCarts(string) (all []*Content, damaged []string, problem error) {
	held.Lock()
	defer held.Unlock()
	if !held.read {
		held.read = true
		stored := awaitCarts("stored")
		for i := range stored.Length() {
			// One that is damaged is offered again, like any that the player lacks.
			if content, err := Unbake(bytesOf(stored.Index(i))); err == nil {
				held.arenas = append(held.arenas, content)
			}
		}
	}
	return slices.Clone(held.arenas), nil, nil
}

// CartNamed gives the arena of a profile's cart.
func CartNamed(dataDir string, profile battle.Profile) (*Content, error) {
	arenas, _, _ := SealedCarts(dataDir)
	for _, content := range arenas {
		if content.Cart.Hash == profile.Cart.Hash {
			return content, nil
		}
	}
	return nil, refuse("cart.not_installed", "cart", profile.Cart.ID)
}

// KeepCart takes the file of a cart that the player has agreed to get. It keeps its
// arena only if it is the one promised, and loads.
func KeepCart(_ string, file []byte, promised mods.Promise) error {
	promise, err := json.Marshal(promised)
	if err != nil {
		return err
	}
	copied := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(copied, file)
	answer := awaitCarts("bake", string(promise), copied)
	output := answer.Get("output")
	switch answer.Get("end").String() {
	case "baked":
	case "refused":
		var failure Failure
		if err := json.Unmarshal(bytesOf(output), &failure); err != nil {
			return err
		}
		return failure.Err()
	case "cut-off":
		return refuse("cart.browser.cut_off")
	default:
		return refuse("cart.browser.stopped")
	}
	content, err := Unbake(bytesOf(output))
	if err != nil {
		return err
	}
	awaitCarts("store", promised.Hash, output)
	held.Lock()
	defer held.Unlock()
	others := slices.DeleteFunc(held.arenas, func(other *Content) bool { return other.Cart.Hash == promised.Hash })
	held.arenas = slices.Insert(others, 0, content)
	return nil
}

// awaitCarts calls a function of carts.js, whose promises never fail.
func awaitCarts(function string, args ...any) js.Value {
	answered := make(chan js.Value, 1)
	answer := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answered <- args[0]
		return nil
	})
	defer answer.Release()
	js.Global().Get("linklingsCarts").Call(function, args...).Call("then", answer)
	return <-answered
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
