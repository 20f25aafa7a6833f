package main

import (
	"fmt"
	"os"
	"slices"

	"linklings/mods"
)

// deb makes a Debian package: an ar archive of a version line and two tarballs.
func (t target) deb(built, papers []file) file {
	shipped := func(name string) file { return file{name: name, data: must(files.ReadFile("files/" + name))} }
	contents := slices.Concat(
		under("usr/bin/", built),
		under("usr/share/doc/linklings/", append(papers, file{name: "copyright", data: must(os.ReadFile("LICENSE"))})),
		under("usr/share/applications/", []file{shipped("linklings.desktop"), shipped("linklings-invite.desktop")}),
		under("usr/share/icons/hicolor/256x256/apps/", []file{shipped("linklings.png")}),
	)
	size := 0
	for _, f := range contents {
		size += len(f.data)
	}
	control := fmt.Appendf(nil, string(shipped("control").data), mods.GameVersion, t.arch, size/1024)
	deb := []byte("!<arch>\n")
	for _, member := range []file{
		{name: "debian-binary", data: []byte("2.0\n")},
		{name: "control.tar.gz", data: tarOf([]file{{name: "control", data: control}})},
		{name: "data.tar.gz", data: tarOf(contents)},
	} {
		deb = fmt.Appendf(deb, "%-16s%-12d%-6d%-6d%-8o%-10d`\n%s", member.name, 0, 0, 0, 0o100644, len(member.data), member.data)
		if len(deb)%2 == 1 {
			deb = append(deb, '\n')
		}
	}
	return file{name: fmt.Sprintf("linklings_%s_%s.deb", mods.GameVersion, t.arch), data: deb}
}
