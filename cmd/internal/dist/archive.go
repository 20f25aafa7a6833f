package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"testing/fstest"
	"time"
)

func under(prefix string, list []file) []file {
	moved := make([]file, len(list))
	for i, f := range list {
		moved[i] = file{prefix + f.name, f.data, f.program}
	}
	return moved
}

// tree gives the files, and the folders that hold them, the modes that they should unpack with.
func tree(list []file) fs.FS {
	all, now := fstest.MapFS{}, time.Now().Truncate(time.Second)
	for _, f := range list {
		all[f.name] = &fstest.MapFile{Data: f.data, Mode: 0o644, ModTime: now}
		if f.program {
			all[f.name].Mode = 0o755
		}
		for i, letter := range f.name {
			if letter == '/' {
				all[f.name[:i]] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
			}
		}
	}
	return all
}

func zipOf(list []file) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	check(archive.AddFS(tree(list)))
	check(archive.Close())
	return out.Bytes()
}

func tarOf(list []file) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	check(archive.AddFS(tree(list)))
	check(archive.Close())
	check(compressed.Close())
	return out.Bytes()
}
