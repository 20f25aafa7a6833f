package main

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"fmt"
	"os"
	"slices"
	"time"

	"linklings/mods"
)

// Debian's format demands a mail address, and the project has none.
const maintainer = "The Linklings authors <authors@linklings.invalid>"

// gameDeb is not in the section "games", whose programs must be in /usr/games, off root's path.
func (t target) gameDeb(program file, served []file) file {
	return t.deb(game, slices.Concat(
		under("usr/bin/", []file{program}),
		under("usr/share/"+game+"/", served),
		under("usr/share/applications/", []file{shipped("linklings.desktop"), shipped("linklings-invite.desktop")}),
		under("usr/share/icons/hicolor/256x256/apps/", []file{shipped("linklings.png")}),
		under("usr/share/doc/"+game+"/", []file{t.readme()}),
	))
}

func (t target) relayDeb(program file, served []file) file {
	return t.deb(relay, slices.Concat(
		under("usr/bin/", []file{program}),
		under("usr/share/"+relay+"/", served),
		under("lib/systemd/system/", []file{shipped(unit)}),
		under("usr/share/doc/"+relay+"/", []file{{name: "hosting.md", data: must(os.ReadFile("docs/hosting.md"))}}),
	))
}

// deb makes a program's Debian package: an ar archive of a version line and two tarballs.
func (t target) deb(name string, contents []file) file {
	contents = append(contents, under("usr/share/doc/"+name+"/", []file{
		{name: "copyright", data: must(os.ReadFile("LICENSE"))},
		{name: "THIRD-PARTY.txt", data: t.notices(name)},
		debianChangelog(name),
	})...)
	deb := []byte("!<arch>\n")
	for _, member := range []file{
		{name: "debian-binary", data: []byte("2.0\n")},
		{name: "control.tar.gz", data: tarOf(t.controlFiles(name, contents))},
		{name: "data.tar.gz", data: tarOf(contents)},
	} {
		deb = fmt.Appendf(deb, "%-16s%-12d%-6d%-6d%-8o%-10d`\n%s", member.name, 0, 0, 0, 0o100644, len(member.data), member.data)
		if len(deb)%2 == 1 {
			deb = append(deb, '\n')
		}
	}
	return file{name: fmt.Sprintf("%s_%s_%s.deb", name, mods.GameVersion, t.arch), data: deb}
}

// controlFiles completes the package's folder in files/deb, which has its own fields and its scripts.
func (t target) controlFiles(name string, contents []file) []file {
	var sums []byte
	size := 0
	for _, f := range contents {
		sums = fmt.Appendf(sums, "%x  %s\n", md5.Sum(f.data), f.name)
		size += len(f.data)
	}
	fields := fmt.Appendf(nil, "Package: %s\nVersion: %s\nArchitecture: %s\nInstalled-Size: %d\nMaintainer: %s\nPriority: optional\n",
		name, mods.GameVersion, t.arch, size/1024, maintainer)
	list := []file{{name: "md5sums", data: sums}}
	for _, entry := range must(files.ReadDir("files/deb/" + name)) {
		f := shipped("deb/" + name + "/" + entry.Name())
		if f.name == "control" {
			f.data = slices.Concat(fields, f.data)
		} else {
			f.program = true
		}
		list = append(list, f)
	}
	return list
}

func debianChangelog(name string) file {
	var out bytes.Buffer
	compressed := must(gzip.NewWriterLevel(&out, gzip.BestCompression))
	must(fmt.Fprintf(compressed, "%s (%s) stable; urgency=medium\n\n  * The source's docs/changelog.md says what is new.\n\n -- %s  %s\n",
		name, mods.GameVersion, maintainer, time.Now().Format(time.RFC1123Z)))
	check(compressed.Close())
	return file{name: "changelog.gz", data: out.Bytes()}
}
