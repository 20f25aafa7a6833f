package index

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"linklings/mods"
	"linklings/mods/incoming"
)

// Build writes the index of the zips and carts in a folder, into that folder. It
// first packs each folder there that holds a mod.toml or a cart.toml.
func Build(folder, name string) (*Index, error) {
	if err := packFolders(folder); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	index := &Index{Format: format, Name: name}
	listedAs := map[string]string{}
	for _, entry := range entries {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || extension != ".zip" && extension != mods.CartExtension {
			continue
		}
		file, err := describe(folder, entry.Name())
		if err != nil {
			return nil, &mods.Within{Name: entry.Name(), Err: err}
		}
		release := file.Key() + " " + file.Version
		if other := listedAs[release]; other != "" {
			return nil, refuse("index.repeated", "file", entry.Name(), "other", other, "id", file.ID, "version", file.Version)
		}
		listedAs[release], index.Files = entry.Name(), append(index.Files, file)
	}
	if len(index.Files) == 0 {
		return nil, refuse("index.empty_folder", "folder", folder)
	}
	index.sort()
	return index, index.write(filepath.Join(folder, FileName))
}

func packFolders(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := packFolder(filepath.Join(folder, entry.Name())); err != nil {
			return &mods.Within{Name: entry.Name(), Err: err}
		}
	}
	return nil
}

// packFolder writes the file of a mod or a cart beside its folder, and passes over anything else.
func packFolder(source string) (err error) {
	holds := func(name string) bool {
		_, err := os.Stat(filepath.Join(source, name))
		return err == nil
	}
	var parcel mods.Parcel
	extension := ".zip"
	switch {
	case holds("mod.toml"):
		parcel.Mod, err = mods.Open(mods.Split(source))
	case holds("cart.toml"):
		extension = mods.CartExtension
		parcel.Cart, err = mods.BuildCart(source)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	file, packed, err := incoming.Pack(parcel)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(filepath.Dir(source), file.ID+"-"+file.Version+extension), packed, 0o644)
}

func describe(folder, name string) (incoming.File, error) {
	parcel, err := mods.Unwrap(os.DirFS(folder), name)
	if err != nil {
		return incoming.File{}, err
	}
	packed, err := os.ReadFile(filepath.Join(folder, name))
	file := incoming.Describe(parcel, packed)
	file.URL = (&url.URL{Path: name}).String()
	return file, err
}

// write refuses an index that a game could not read whole.
func (x *Index) write(path string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false) // for ranges such as >=1.2
	if err := encoder.Encode(x); err != nil {
		return err
	}
	if text.Len() > maxBytes {
		return tooLong()
	}
	read, err := parse(text.Bytes(), &url.URL{Scheme: "https", Host: "anywhere"})
	if err != nil {
		return err
	}
	if len(read.Skipped) > 0 {
		return read.Skipped[0]
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

// Unmet says of each mod whose dependencies the index cannot supply why not.
// A player may have those from elsewhere.
func (x *Index) Unmet() []error {
	var unmet []error
	for _, file := range slices.DeleteFunc(x.Latest(), func(f incoming.File) bool { return f.Kind != incoming.Mod }) {
		if _, err := incoming.Resolve([]incoming.File{file}, x.Files, nil); err != nil {
			unmet = append(unmet, err)
		}
	}
	return unmet
}
