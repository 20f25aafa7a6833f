package incoming

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"linklings/mods"
)

func modOf(t *testing.T, id, version, more string) mods.Parcel {
	manifest := fmt.Sprintf("id = %q\nname = %[1]q\nversion = %q\n%s", id, version, more)
	archive, err := mods.Open(fstest.MapFS{"m/mod.toml": {Data: []byte(manifest)}}, "m")
	must(t, err)
	return mods.Parcel{Mod: archive}
}

// delivery is an update of lib, which was put in the library by hand, and a new app.
type delivery struct {
	Batch
	served   map[string][]byte
	prepared bool
}

func newDelivery(t *testing.T) *delivery {
	d := &delivery{served: map[string][]byte{}}
	d.Library = mods.Library{Dir: t.TempDir()}
	must(t, d.Library.Install(modOf(t, "lib", "1.0.0", "").Mod))
	must(t, os.Rename(filepath.Join(d.Library.ModsFolder(), "lib.zip"), filepath.Join(d.Library.ModsFolder(), "lib-1.0.0.zip")))
	for _, parcel := range []mods.Parcel{modOf(t, "lib", "2.0.0", ""), modOf(t, "app", "1.0.0", `permissions = ["dialogue"]`)} {
		file, packed, err := Pack(parcel)
		must(t, err)
		d.Files, d.served[file.ID] = append(d.Files, file), packed
	}
	d.Open = func(_ context.Context, file File) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(d.served[file.ID])), nil
	}
	d.Progress = func(int64) {}
	d.Prepare = func() (func() error, error) {
		d.prepared = true
		return func() error { d.prepared = false; return nil }, nil
	}
	d.Install = func(parcel mods.Parcel) error { return d.Library.Install(parcel.Mod) }
	return d
}

// serve has the app's file come from a reader.
func (d *delivery) serve(app io.Reader) {
	open := d.Open
	d.Open = func(ctx context.Context, file File) (io.ReadCloser, error) {
		if file.ID == "app" {
			return io.NopCloser(app), nil
		}
		return open(ctx, file)
	}
}

func (d *delivery) onDisk(t *testing.T) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(d.Library.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(d.Library.Dir, name)) // a folder has none
		files[name] = string(data)
		return err
	}))
	return files
}

func TestABatchIsInstalledWhole(t *testing.T) {
	d := newDelivery(t)
	var done int64
	d.Progress = func(bytes int64) { done = bytes }
	must(t, d.Run(t.Context()))
	want := map[string]string{".": "", "mods": "", "mods/lib.zip": string(d.served["lib"]), "mods/app.zip": string(d.served["app"])}
	if !maps.Equal(d.onDisk(t), want) || done != Size(d.Files) || !d.prepared {
		t.Errorf("after %d bytes the library has %q", done, d.onDisk(t))
	}
	installed, err := Survey(d.Library)
	must(t, err)
	edited, _, err := Pack(modOf(t, "lib", "2.0.0", `author = "Another"`))
	must(t, err)
	if !installed.Has(d.Library, d.Files[0]) || installed.Has(d.Library, edited) {
		t.Error("two files of one version are not told apart")
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestAFailureAnywhereLeavesTheLibraryAsItWas(t *testing.T) {
	failure := errors.New("failure")
	for name, c := range map[string]struct {
		spoil func(d *delivery, cancel func())
		want  string
	}{
		"a changed byte": {func(d *delivery, _ func()) { d.served["app"][40]++ }, "incoming.altered"},
		"too short":      {func(d *delivery, _ func()) { d.served["app"] = d.served["app"][:50] }, "incoming.altered"},
		"no end":         {func(d *delivery, _ func()) { d.serve(endless{}) }, "incoming.altered"},
		"cut off":        {func(d *delivery, _ func()) { d.serve(iotest.ErrReader(failure)) }, "failure"},
		"another mod":    {func(d *delivery, _ func()) { d.Files[1].Version = "9.0.0" }, "incoming.misdescribed"},
		"a hidden power": {func(d *delivery, _ func()) { d.Files[1].Permissions = nil }, "incoming.misdescribed"},
		"another name":   {func(d *delivery, _ func()) { d.Files[1].Name = "Harmless" }, "incoming.misdescribed"},
		"another author": {func(d *delivery, _ func()) { d.Files[1].Author = "A friend" }, "incoming.misdescribed"},
		"a hidden conflict": {func(d *delivery, _ func()) {
			d.Files[1], d.served["app"], _ = Pack(modOf(t, "app", "1.0.0", `conflicts = ["lib"]`))
			d.Files[1].Conflicts = nil
		}, "incoming.misdescribed"},
		"a hidden translation": {func(d *delivery, _ func()) {
			d.Files[1], d.served["app"], _ = Pack(modOf(t, "app", "1.0.0", "language = true"))
			d.Files[1].Language = false
		}, "incoming.misdescribed"},
		"not a zip": {func(d *delivery, _ func()) {
			d.served["app"] = []byte("junk")
			d.Files[1] = Describe(modOf(t, "app", "1.0.0", ""), d.served["app"])
		}, "mods.not_zip"},
		"linked meanwhile": {func(d *delivery, _ func()) {
			must(t, d.Library.Link(modOf(t, "app", "0.1.0", "").Mod, t.TempDir()))
		}, "incoming.editable"},
		"refused at the end": {func(d *delivery, _ func()) { d.Verify = func() error { return failure } }, "failure"},
		"cancelled while installing": {func(d *delivery, cancel func()) {
			d.Install = func(parcel mods.Parcel) error { cancel(); return d.Library.Install(parcel.Mod) }
		}, "context canceled"},
	} {
		d := newDelivery(t)
		ctx, cancel := context.WithCancel(t.Context())
		c.spoil(d, cancel)
		before := d.onDisk(t)
		if err := d.Run(ctx); keyIn(err) != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
		if !maps.Equal(d.onDisk(t), before) || d.prepared {
			t.Errorf("%s left %q", name, d.onDisk(t))
		}
		cancel()
	}
}

func TestAStrangersTextStaysOneLineOfText(t *testing.T) {
	file, err := Parse(fmt.Appendf(nil, `{"kind":"mod","id":"a","version":"1.0.0","size":1,"sha256":%q,
		"name":" {edition.dawn}\n\u202eEvil\u0000 ","author":%q}`, strings.Repeat("A", 64), strings.Repeat("é", 999)))
	must(t, err)
	if file.Name != "{edition.dawn} Evil" || file.Author != strings.Repeat("é", maxShortText) {
		t.Errorf("%q by %q", file.Name, file.Author)
	}
}
