package saves

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"syscall/js"
)

// In a browser a file is an item of localStorage, named by its path. An item is
// replaced in one step, so there are no drafts. What localStorage will not take,
// being refused or full, is kept with the tab's entry in the history: that
// outlasts a reload, so the player keeps their seat.

// InBrowser gives the store of the page's origin.
func InBrowser() *Store { return &Store{dir: "/linklings"} }

// Unkept reports that some files will be lost when the tab is closed, and whether
// that is because the browser's storage is full or because it is refused.
func (*Store) Unkept() (some, full bool) {
	_, err := localStorage()
	return len(keys(tabFiles())) > 0, err == nil
}

// catch turns a JavaScript exception in a call into an error.
func catch(call func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	call()
	return nil
}

func localStorage() (storage js.Value, err error) {
	// Its getter throws if it is refused, which only a call can catch.
	err = catch(func() { storage = js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") })
	if err == nil && !storage.Truthy() {
		err = errors.New("there is no storage")
	}
	return storage, err
}

// tabFiles gives a copy of the files that only the tab has.
func tabFiles() js.Value {
	return js.Global().Get("Object").Call("assign", map[string]any{}, js.Global().Get("history").Get("state"))
}

func setTabFiles(files js.Value) error {
	return catch(func() { js.Global().Get("history").Call("replaceState", files, "") })
}

func dropFromTab(path string) error {
	files := tabFiles()
	if files.Get(path).IsUndefined() {
		return nil
	}
	files.Delete(path)
	return setTabFiles(files)
}

func keys(object js.Value) []string {
	list := js.Global().Get("Object").Call("keys", object)
	names := make([]string, list.Length())
	for i := range names {
		names[i] = list.Index(i).String()
	}
	return names
}

func item(path string) (text string, found bool) {
	value := tabFiles().Get(path)
	if storage, err := localStorage(); err == nil && value.IsUndefined() {
		value = storage.Call("getItem", path)
	}
	return value.String(), value.Type() == js.TypeString
}

func setItem(path, text string) error {
	storage, err := localStorage()
	if err == nil {
		err = catch(func() { storage.Call("setItem", path, text) })
	}
	if err == nil {
		return writeError(path, dropFromTab(path))
	}
	files := tabFiles()
	files.Set(path, text)
	return writeError(path, setTabFiles(files))
}

func exists(path string) bool {
	_, found := item(path)
	return found
}

func readFile(path string) ([]byte, error) {
	text, found := item(path)
	if !found {
		return nil, readError(path, fs.ErrNotExist)
	}
	file, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, &Error{Damaged, path, err}
	}
	return file, nil
}

func listFolder(dir string) ([]string, error) {
	paths := keys(tabFiles())
	if storage, err := localStorage(); err == nil {
		paths = append(paths, keys(storage)...)
	}
	names := map[string]bool{}
	for _, path := range paths {
		if name, inside := strings.CutPrefix(path, dir+"/"); inside {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names)), nil
}

func replaceFile(path string, data []byte) error {
	return setItem(path, base64.StdEncoding.EncodeToString(data))
}

func (format) replace(path string, file, _ []byte, state error) error {
	if broken(state) {
		if err := keepDamaged(path); err != nil {
			return err
		}
	}
	return replaceFile(path, file)
}

func renameFile(from, to string) error {
	text, _ := item(from)
	if err := setItem(to, text); err != nil {
		return err
	}
	return removeFile(from)
}

func removeFile(path string) error {
	if storage, err := localStorage(); err == nil {
		storage.Call("removeItem", path)
	}
	return writeError(path, dropFromTab(path))
}

// changing needs to hold back only this program: the page lets one tab play at a time.
var changing sync.Mutex

func locked(_ string, change func() error) error {
	changing.Lock()
	defer changing.Unlock()
	return change()
}

// export has the browser download a file.
func (*Store) export(name, extension string, data []byte) (string, error) {
	window := js.Global()
	content := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(content, data)
	link := window.Get("document").Call("createElement", "a")
	blob := window.Get("Blob").New([]any{content}, map[string]any{"type": "application/octet-stream"})
	link.Set("href", window.Get("URL").Call("createObjectURL", blob))
	link.Set("download", name+extension)
	link.Call("click")
	return name + extension, nil
}
