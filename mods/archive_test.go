package mods

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func manifestOf(id, more string) string {
	return fmt.Sprintf("id = %q\nname = \"Café\"\nversion = \"1.2.0\"\n%s\n", id, more)
}

// zipOf makes a zip of names and contents in turn. A name that ends in @ is a link.
func zipOf(t testing.TB, files ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		name, link := strings.CutSuffix(files[i], "@")
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if link {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := archive.CreateHeader(header)
		must(t, err)
		_, err = file.Write([]byte(files[i+1]))
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openZip(data []byte) (*Archive, error) {
	return Open(fstest.MapFS{"m.zip": {Data: data}}, "m.zip")
}

func keyOf(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Key
	}
	return fmt.Sprint(err)
}

func write(t testing.TB, dir string, files ...string) string {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		must(t, writeWhole(filepath.Join(dir, files[i]), []byte(files[i+1])))
	}
	return dir
}

func TestUntidyZipsPackLikeACleanOne(t *testing.T) {
	manifest := manifestOf("m", "")
	pack := func(files ...string) []byte {
		archive, err := openZip(zipOf(t, files...))
		must(t, err)
		packed, err := archive.Pack()
		must(t, err)
		return packed
	}
	clean := pack("mod.toml", manifest, "data/a.toml", "#")
	for name, files := range map[string][]string{
		"wrapped":             {"m-main/", "", "m-main/data/a.toml", "#", "m-main/mod.toml", manifest},
		"macOS":               {"m/mod.toml", manifest, "m/data/a.toml", "#", "m/.DS_Store", "x", "__MACOSX/m/._mod.toml", "x"},
		"Windows":             {`m\mod.toml`, manifest, `m\data\a.toml`, "#", `m\data\Thumbs.db`, "x"},
		"twice":               {"m/m/mod.toml", manifest, "m/m/data/a.toml", "#", "m/m/Icon\r", ""},
		"Notepad":             {"mod.toml", "\ufeff" + strings.ReplaceAll(manifest, "\n", "\r\n"), "data/a.toml", "\xff\xfe#\x00"},
		"loose files":         {"m/mod.toml", manifest, "m/data/a.toml", "#", "Read me.txt", "x", "shots/12:30.png", "x", "cart.toml", ""},
		"deep, with a sample": {"a/b/c/mod.toml", manifest, "a/b/c/data/a.toml", "#", "a/LICENSE", "x", "a/b/d/e/mod.toml", ""},
		"extras":              {"m/mod.toml", manifest, "m/data/a.toml", "#", "press/art/cover.png", "x", "Bonus/music/theme.ogg", "x"},
		"Japanese":            {"\x95\x5c/mod.toml", manifest, "\x95\x5c/data/a.toml", "#"},
		"Media Player":        {"mod.toml", manifest, "data/a.toml", "#", "music/Folder.jpg", "x", "music/AlbumArtSmall.jpg", "x"},
		"dot, backup":         {"./mod.toml", manifest, "./data/a.toml", "#", "./mod.toml~", "x", "./.git/HEAD", "x"},
	} {
		if !bytes.Equal(pack(files...), clean) {
			t.Errorf("%s differs from the clean zip", name)
		}
	}
}

func TestAccentsInNamesAreReadHoweverTheyWereWritten(t *testing.T) {
	for system, name := range map[string]string{"Explorer": "ni\xa4o", "Linux": "ni\u00f1o", "macOS": "nin\u0303o"} {
		archive, err := openZip(zipOf(t, name+"/mod.toml", manifestOf("m", ""), name+"/data/"+name+".toml", "#"))
		must(t, err)
		if _, err := fs.Stat(archive, "data/niño.toml"); err != nil {
			t.Errorf("%s: %v", system, err)
		}
	}
	archive, err := Open(Split("testdata/explorer-folder.zip"))
	must(t, err)
	must(t, Library{Dir: t.TempDir()}.Install(archive))
}

func TestZipsThatCannotBeReadSayWhy(t *testing.T) {
	const deflate64 = 9
	for want, header := range map[string][]zip.FileHeader{
		"mods.unusual_zip": {{Name: "a", Method: deflate64}, {Name: "a", Flags: 1}},
		"mods.damaged":     {{Name: "a", CompressedSize64: 1 << 20}},
	} {
		for _, header := range header {
			var out bytes.Buffer
			archive := zip.NewWriter(&out)
			_, err := archive.CreateRaw(&header)
			must(t, errors.Join(err, archive.Close()))
			if _, err := openZip(out.Bytes()); keyOf(err) != want {
				t.Errorf("%+v: got %v, want %s", header, err, want)
			}
		}
	}
}

func TestALongIndexIsRefusedBeforeItIsReadWhole(t *testing.T) {
	one := zipOf(t, "a", "")
	start, end := bytes.Index(one, []byte("PK\x01\x02")), bytes.Index(one, []byte("PK\x05\x06"))
	data := slices.Concat(one[:start], bytes.Repeat(one[start:end], 500_000), one[end:])
	binary.LittleEndian.PutUint32(data[len(data)-10:], uint32(len(data)-start-len(one[end:])))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := openZip(data)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; keyOf(err) != "mods.too_many_files" || spent > 48<<20 {
		t.Errorf("%v, after %d MiB", err, spent>>20)
	}
}

func TestBadArchivesAreRefused(t *testing.T) {
	var wide bytes.Buffer
	must(t, png.Encode(&wide, image.NewGray(image.Rect(0, 0, maxPictureSide+1, 1))))
	var many []string
	for i := range maxFiles {
		many = append(many, fmt.Sprint(i, "/"), "", fmt.Sprint(i, "/f"), "")
	}
	for _, bad := range []struct {
		want  string
		files []string
	}{
		{"mods.bad_path", []string{"../evil", ""}},
		{"mods.bad_path", []string{`data\..\..\evil`, ""}},
		{"mods.bad_path", []string{"/etc/evil", ""}},
		{"mods.bad_path", []string{"C:/evil", ""}},
		{"mods.path_too_long", []string{strings.Repeat("a/", 30_000) + "f", ""}},
		{"mods.link", []string{"data@", "/"}},
		{"mods.repeated_file", []string{"mod.toml", ""}},
		{"mods.too_big", []string{"main.lua", strings.Repeat("-", 65<<10)}},
		{"mods.too_many_files", many},
		{"mods.picture_too_big", []string{"art/wide.png", wide.String()}},
		{"mods.not_png", []string{"art/photo.PNG", "JFIF"}},
	} {
		if _, err := openZip(zipOf(t, append(bad.files, "mod.toml", manifestOf("m", ""))...)); keyOf(err) != bad.want {
			t.Errorf("%.20q: got %v, want %s", bad.files[0], err, bad.want)
		}
	}
	for want, data := range map[string][]byte{
		"mods.not_zip":            []byte("Rar!"),
		"mods.no_manifest":        zipOf(t, "readme.txt", ""),
		"mods.several_mods":       zipOf(t, "a/mod.toml", "", "b/mod.toml", ""),
		"mods.outside":            zipOf(t, "about/mod.toml", "", "data/a.toml", ""),
		"mods.misplaced_manifest": zipOf(t, "mod.toml.txt", ""),
	} {
		if _, err := openZip(data); keyOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestZipBombIsRefusedByWhatItDeclares(t *testing.T) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range []string{"a", "b"} {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: maxBytes - 1})
		must(t, err)
	}
	must(t, archive.Close())
	if _, err := openZip(out.Bytes()); keyOf(err) != "mods.too_big" {
		t.Error(err)
	}
}

func TestFolderWithALinkIsRefused(t *testing.T) {
	dir := write(t, t.TempDir(), "mod.toml", manifestOf("m", ""))
	if os.Symlink(t.TempDir(), filepath.Join(dir, "data")) != nil {
		t.Skip("no symbolic links here")
	}
	if _, err := Open(Split(dir)); keyOf(err) != "mods.link" {
		t.Error(err)
	}
}

func TestManifestsAsNotepadSavesThem(t *testing.T) {
	windows := strings.ReplaceAll(manifestOf("m", "description = \"\"\"\na\nb\"\"\""), "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	must(t, err)
	for _, text := range []string{windows, "\ufeff" + windows, wide} {
		if m, err := parseManifest([]byte(text)); err != nil || m.Name != "Café" || m.Description != "a\nb" {
			t.Errorf("%.12q: %+v, %v", text, m, err)
		}
	}
}

func TestManifestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		manifestOf("m", `dependancies = []`):                       `mod.toml:4: dependancies: unknown key (the nearest is "dependencies")`,
		manifestOf("m", "conflicts = [\n\"a\",\n\"b@new\"]"):       `mod.toml:6: conflicts.2: "new" is not a range`,
		manifestOf("m", `permissions = ["network"]`):               `mod.toml:4: permissions.1: "network" is not one of`,
		manifestOf("m", `priority = "high"`):                       `mod.toml:4: priority: expected a whole number, found "high"`,
		manifestOf("m", "[options.n]\nlabel = \"N\"\ndefault = 3"): "mod.toml:6: options.n.default: must be",
		manifestOf("my mod", ""):                                   "mod.toml:1: id: may hold only",
		manifestOf("m", "api = 2\nnovelty = 1"):                    "mods.newer_format",
		"id = \"m\"\rname =\u00a0\"M\"":                            "mod.toml:2: there is a no-break space",
		"id\u00a0= \"m\"":                                          "mod.toml:1: there is a no-break space",
		"id = \"m\"\nname = \"M\"":                                 "mod.toml: version: is required",
		"id = \"m\"\nname = \"Caf\xe9\"":                           "mod.toml:2: the file is not UTF-8",
	} {
		if _, err := parseManifest([]byte(text)); !strings.HasPrefix(keyOf(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestProfileDecidesWhetherAModAffectsLinkUnlessItSays(t *testing.T) {
	for more, want := range map[string]bool{
		"": false, `profile = "overhaul"`: true, `profile = "total_conversion"`: true, "affects_link = true": true,
		"profile = \"overhaul\"\naffects_link = false": false, "profile = \"overhaul\"\nlanguage = true": false,
	} {
		if m, err := parseManifest([]byte(manifestOf("m", more))); err != nil || m.AffectsLink != want {
			t.Errorf("%q: affects link is %v, %v", more, m.AffectsLink, err)
		}
	}
}

func TestLibraryInstallsReplacesAndSidelines(t *testing.T) {
	library := Library{Dir: t.TempDir()}
	work := write(t, t.TempDir(), "mod.toml", manifestOf("m", ""))
	archive, err := Open(Split(work))
	must(t, err)
	must(t, library.Install(archive))
	must(t, library.Link(archive, work))
	write(t, work, "mod.toml", manifestOf("m", "priority = 7"))
	write(t, library.ModsFolder(), "broken/mod.toml", "id =", "own/mod.toml", manifestOf("own", ""), "twin/mod.toml", manifestOf("own", ""), "notes.txt", "")
	all, err := library.Mods()
	must(t, err)
	var got []string
	for _, mod := range all {
		got = append(got, fmt.Sprint(mod.ID, " ", mod.Priority, " ", mod.Err == nil))
	}
	if want := "broken 0 false, m 7 true, own 0 true, own (twin) 0 false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}

	archive.Manifest.ID = "own"
	if err := library.Install(archive); keyOf(err) != "mods.in_the_way" {
		t.Errorf("installing over somebody's folder: %v", err)
	}
	must(t, library.Remove(all[1]))
	if _, err := Open(Split(work)); err != nil {
		t.Errorf("removing a link harmed its folder: %v", err)
	}
}

func FuzzUnwrap(f *testing.F) {
	f.Add(zipOf(f, "mod.toml", manifestOf("m", `dependencies = ["a@^1"]`)))
	f.Add(packedCart(f, buildCart(f, "")))
	f.Fuzz(func(t *testing.T, data []byte) {
		parcel, err := Unwrap(fstest.MapFS{"f": {Data: data}}, "f")
		if err == nil && parcel.Mod == nil && parcel.Cart == nil {
			t.Error("accepted as nothing")
		}
	})
}
