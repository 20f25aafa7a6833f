package kit

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"linklings/docs"
)

const firstPage = "modding.md"

// localLink matches a link to a page or a picture, as its words and its file.
var localLink = regexp.MustCompile(`\[([^\]]*)\]\(([\w/-]+\.(?:md|png))[^)]*\)`)

// writeManual writes the first page, those that it links to, and their pictures. Of a
// link to any other page, which is for players or operators, only the words are kept.
func writeManual(dir string) error {
	first, err := docs.Pages.ReadFile(firstPage)
	if err != nil {
		return err
	}
	files := []string{firstPage}
	add := func(name string) {
		if !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	for _, link := range localLink.FindAllSubmatch(first, -1) {
		add(string(link[2]))
	}
	keepLink := func(link []byte) []byte {
		parts := localLink.FindSubmatch(link)
		target := string(parts[2])
		if path.Ext(target) == ".md" && !slices.Contains(files, target) {
			return parts[1]
		}
		add(target)
		return link
	}
	for i := 0; i < len(files); i++ { // pictures join as they are met
		data, err := docs.Pages.ReadFile(files[i])
		if err != nil {
			return err
		}
		if path.Ext(files[i]) == ".md" {
			data = localLink.ReplaceAllFunc(data, keepLink)
		}
		if err := writeFile(filepath.Join(dir, files[i]), data); err != nil {
			return err
		}
	}
	return nil
}
