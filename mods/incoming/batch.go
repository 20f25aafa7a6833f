package incoming

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"linklings/mods"
	"linklings/saves/busy"
)

// Batch is files to fetch and install together.
type Batch struct {
	Library mods.Library
	// Files has each after those that it depends on.
	Files []File
	// Open starts to fetch one.
	Open func(context.Context, File) (io.ReadCloser, error)
	// Progress is told how many bytes have come in all.
	Progress func(done int64)

	// Once all have come, Prepare is called, then Install for each, and then Verify, if it is set.
	Prepare func() (undo func() error, err error)
	Install func(mods.Parcel) error
	Verify  func() error
}

// Run touches the library only once every file has come and been checked. If an
// install then fails, or ctx ends, the library is put back as it was.
func (b Batch) Run(ctx context.Context) error {
	if err := CheckAmount(b.Files); err != nil {
		return err
	}
	folder, err := Scratch(b.Library)
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for i, file := range b.Files {
		if err := b.fetch(ctx, file, Size(b.Files[:i]), folder); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	undo, err := b.Prepare()
	if err != nil {
		return err
	}
	backups := &backups{folder: folder, undo: []func() error{undo}}
	if err := cmp.Or(b.installAll(ctx, backups), ctx.Err()); err != nil {
		return cmp.Or(backups.restore(), err)
	}
	return nil
}

func (b Batch) installAll(ctx context.Context, backups *backups) error {
	for _, file := range b.Files {
		if err := cmp.Or(b.install(file, backups), ctx.Err()); err != nil {
			return err
		}
	}
	if b.Verify == nil {
		return nil
	}
	return b.Verify()
}

// Scratch makes a folder for files on their way, on the library's own disk. It
// also deletes any that a crash left.
func Scratch(library mods.Library) (string, error) {
	const pattern, abandonedAfter = ".incoming-*", 24 * time.Hour
	left, _ := fs.Glob(os.DirFS(library.Dir), pattern) // the pattern is sound
	for _, name := range left {
		folder := filepath.Join(library.Dir, name)
		if info, err := os.Stat(folder); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(folder) // it is tried again next time
		}
	}
	return os.MkdirTemp(library.Dir, pattern)
}

// fileName is that of the file while it waits.
func (f File) fileName() string {
	if f.Kind == Cart {
		return f.ID + mods.CartExtension
	}
	return f.ID + ".zip"
}

func (b Batch) fetch(ctx context.Context, file File, before int64, folder string) error {
	from, err := b.Open(ctx, file)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(folder, file.fileName()))
	if err != nil {
		return err
	}
	sum := sha256.New()
	size, err := io.Copy(io.MultiWriter(to, sum, &meter{before, b.Progress}), io.LimitReader(from, file.Size))
	if err := cmp.Or(err, to.Close()); err != nil {
		return err
	}
	if size != file.Size || hex.EncodeToString(sum.Sum(nil)) != file.SHA256 {
		return refuse("incoming.altered", "name", file.Name)
	}
	_, err = file.unwrap(folder)
	return err
}

type meter struct {
	done int64
	tell func(done int64)
}

func (m *meter) Write(data []byte) (int, error) {
	m.done += int64(len(data))
	m.tell(m.done)
	return len(data), nil
}

func (f File) unwrap(folder string) (mods.Parcel, error) {
	parcel, err := mods.Unwrap(os.DirFS(folder), f.fileName())
	if err != nil {
		return parcel, &mods.Within{Name: f.Name, Err: err}
	}
	if !f.matches(parcel) {
		return parcel, refuse("incoming.misdescribed", "name", f.Name)
	}
	return parcel, nil
}

// install reads the file again, since all of a batch at once may not fit in memory.
func (b Batch) install(file File, backups *backups) error {
	parcel, err := file.unwrap(backups.folder)
	if err != nil {
		return err
	}
	// A mod may have been linked since the player was asked.
	installed, err := Survey(b.Library)
	if err := cmp.Or(err, installed.CheckReplace(file)); err != nil {
		return err
	}
	touched, err := b.Library.Touches(parcel)
	if err != nil {
		return err
	}
	for _, path := range touched {
		if err := backups.keep(path); err != nil {
			return err
		}
	}
	err = b.Install(parcel)
	if _, named := errors.AsType[*mods.Within](err); named || err == nil {
		return err
	}
	return &mods.Within{Name: file.Name, Err: err}
}

// backups are copies of a library's files. Putting them back needs no room on the disk.
type backups struct {
	folder string
	undo   []func() error
}

func (b *backups) keep(path string) error {
	from, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		b.undo = append(b.undo, func() error { return os.RemoveAll(path) })
		return nil
	}
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(b.folder, strconv.Itoa(len(b.undo))+".old"))
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if err := cmp.Or(err, to.Sync(), to.Close()); err != nil {
		return err
	}
	b.undo = append(b.undo, func() error { return os.Rename(to.Name(), path) })
	return nil
}

func (b *backups) restore() (first error) {
	for _, undo := range slices.Backward(b.undo) {
		first = cmp.Or(first, busy.Retry(undo))
	}
	return first
}
