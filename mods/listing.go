package mods

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A listing is the files of a folder or zip by path: vetted, but not yet read.
type listing map[string]listed

type listed struct {
	size int64
	open func() (io.ReadCloser, error)
}

func inMemory(data []byte) listed {
	return listed{int64(len(data)), func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// A source lists a mod's files as they are now. They can be read until use returns.
type source func(use func(listing) error) error

// sourceAt is the folder or zip called name, less litter and wrapping folders.
func sourceAt(parent fs.FS, name string) source {
	return func(use func(listing) error) error {
		if info, err := fs.Stat(parent, name); err == nil && info.IsDir() {
			files, err := listFolder(parent, name)
			if err != nil {
				return err
			}
			return use(files)
		}
		return withFile(parent, name, func(file *io.SectionReader) error {
			files, err := listZip(name, file)
			if err != nil {
				return err
			}
			return use(files)
		})
	}
}

// withFile opens a file that is in no archive, if it is no larger than its kind may be.
func withFile(parent fs.FS, name string, use func(*io.SectionReader) error) error {
	info, err := fs.Stat(parent, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return refuse("mods.no_file", "file", name)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return refuse("mods.not_file", "file", name)
	case info.Size() > sizeLimit(name):
		return tooBig(name, sizeLimit(name))
	}
	file, err := parent.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	contents, ok := file.(io.ReaderAt)
	if !ok {
		return refuse("mods.not_file", "file", name)
	}
	return use(io.NewSectionReader(contents, 0, info.Size()))
}

// readLimited reads a file that is in no archive.
func readLimited(parent fs.FS, name string) (data []byte, err error) {
	err = withFile(parent, name, func(file *io.SectionReader) (err error) {
		data, err = readSection(file)
		return err
	})
	return data, err
}

func readSection(file *io.SectionReader) ([]byte, error) {
	data := make([]byte, file.Size())
	_, err := io.ReadFull(file, data)
	return data, err
}

func listFolder(parent fs.FS, root string) (listing, error) {
	files, entries := listing{}, 0
	err := fs.WalkDir(parent, root, func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil || name == root:
			return err
		case entries > maxEntries:
			return tooMany()
		case isLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !utf8.ValidString(name):
			return refuse("mods.bad_name", "file", strings.ToValidUTF8(name, "?"))
		case entry.IsDir():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return files.add(strings.TrimPrefix(name, root+"/"), info, func() (io.ReadCloser, error) { return parent.Open(name) })
	})
	if err != nil {
		return nil, err
	}
	return files.unwrapped(root)
}

var driveLetter = regexp.MustCompile(`^[A-Za-z]:`)

func (l listing) add(name string, info fs.FileInfo, open func() (io.ReadCloser, error)) error {
	name = norm.NFC.String(name) // macOS keeps an accent apart from its letter
	_, repeated := l[name]
	switch {
	case !fs.ValidPath(name) || driveLetter.MatchString(name):
		return refuse("mods.bad_path", "file", name)
	case slices.ContainsFunc(strings.Split(name, "/"), isLitter):
		return nil
	case len(name) > maxPathBytes || strings.Count(name, "/") > maxPathFolders:
		return overLimit("mods.path_too_long", "file", strings.ToValidUTF8(name[:min(len(name), 60)], ""),
			"bytes", strconv.Itoa(maxPathBytes), "folders", strconv.Itoa(maxPathFolders))
	case !info.Mode().IsRegular():
		return refuse("mods.link", "file", name)
	case repeated:
		return refuse("mods.repeated_file", "file", name)
	case info.Size() < 0 || info.Size() > maxBytes:
		return tooBig(name, maxBytes)
	case len(l) == maxFiles:
		return tooMany()
	}
	l[name] = listed{info.Size(), open}
	return nil
}

// isLitter tells the names that systems, editors and music players leave in a folder.
func isLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "albumart") && strings.HasSuffix(name, ".jpg") ||
		slices.Contains([]string{"__macosx", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini", "folder.jpg", "@eadir"}, name)
}

func (l listing) names() []string { return slices.Sorted(maps.Keys(l)) }

func (l listing) size() (total int64) {
	for _, file := range l {
		total += file.size
	}
	return total
}

// unwrapped checks the total size, and steps into the folder that holds the mod
// or cart. What lies beside that folder, such as a readme, is left behind.
func (l listing) unwrapped(name string) (listing, error) {
	if l.size() > maxBytes {
		return nil, tooBig(name, maxBytes)
	}
	tops := l.topFolders()
	switch {
	case len(tops) == 0:
		return l, nil
	case len(tops) > 1:
		return nil, refuse("mods.several_mods", "file", name, "first", tops[0], "second", tops[1])
	}
	inside := listing{}
	for _, name := range l.names() {
		if inner, wrapped := strings.CutPrefix(name, tops[0]); wrapped {
			inside[inner] = l[name]
		} else if isContentAbove(name, tops[0]) { // so it is the manifest that is out of place
			return nil, refuse("mods.outside", "file", name, "folder", tops[0])
		}
	}
	return inside, nil
}

// topFolders lists the outermost folders that hold a mod or a cart, each as the
// start of a path.
func (l listing) topFolders() (tops []string) {
	least := maxPathFolders
	for _, name := range l.names() {
		folder, file := path.Split(name)
		depth := strings.Count(folder, "/")
		startsCart := file == cartFile && l[folder+locksFile].open != nil
		if file != manifestFile && !startsCart || depth > least || slices.Contains(tops, folder) {
			continue
		}
		if depth < least {
			tops, least = nil, depth
		}
		tops = append(tops, folder)
	}
	return tops
}

// isContentAbove tells a file that the game would read if the manifest lay in
// one of the folders around the one that holds it.
func isContentAbove(name, top string) bool {
	parts := strings.SplitAfter(name, "/")
	at := slices.IndexFunc(parts, func(folder string) bool {
		return slices.Contains([]string{"data/", "text/", "art/", "music/"}, folder)
	})
	return at >= 0 && strings.HasPrefix(top, strings.Join(parts[:at], "")) && (isSource(name) || hasExtension(name, ".png", ".ogg"))
}

// check refuses a file that is missing, or larger than its kind may be.
func (l listing) check(name string) error {
	file, ok := l[name]
	if !ok {
		return refuse("mods.no_file", "file", name)
	}
	if limit := sizeLimit(name); file.size > limit {
		return tooBig(name, limit)
	}
	return nil
}

func (l listing) read(name string) ([]byte, error) {
	if err := l.check(name); err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, l[name].size+bytes.MinRead))
	err := l.copy(data, name)
	return data.Bytes(), err
}

// copy refuses a file that is not of the size that was listed.
func (l listing) copy(to io.Writer, name string) error {
	file := l[name]
	reader, err := file.open()
	if err != nil {
		return refuse("mods.damaged", "file", name)
	}
	defer reader.Close()
	if n, err := io.Copy(to, io.LimitReader(reader, file.size+1)); err != nil || n != file.size {
		return refuse("mods.damaged", "file", name)
	}
	return nil
}
