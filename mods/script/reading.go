package script

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"linklings/mods"
	"linklings/mods/document"
)

// A Reading is what can be told of a mod's Lua from its text. A script can make
// names as it runs, so in doubt a name counts as used.
type Reading struct {
	// Literals are the whole strings of its code, less those that are joined to others.
	Literals []Literal

	code   map[string]string // by file, with comments and strings blanked out
	words  map[string]bool   // of its strings, singly and in pairs
	starts []string          // of words that something is joined to
	ends   []string
}

// A Literal is a string, and the code that comes before it on its line.
type Literal struct {
	File         string
	Line         int
	Before, Text string
}

var (
	luaText  = regexp.MustCompile(`(?s)--\[=*\[.*?\]=*\]|--[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\[=*\[.*?\]=*\]`)
	luaWord  = regexp.MustCompile(`[\w./%-]+`)
	luaName  = regexp.MustCompile(`\w+`)
	luaCall  = regexp.MustCompile(`(?:^|[^\w.:])(mod|game)\.(\w+)(?:\.(\w+))?`)
	anyIndex = regexp.MustCompile(`options\s*\[\s*\w|pairs\s*\([\w.]*options`)
)

// Read reads the Lua files among names.
func Read(files fs.FS, names []string) *Reading {
	r := &Reading{code: map[string]string{}, words: map[string]bool{}}
	for _, name := range names {
		source, err := fs.ReadFile(files, name)
		if err == nil && strings.HasSuffix(strings.ToLower(name), ".lua") {
			r.read(name, string(source))
		}
	}
	return r
}

func (r *Reading) read(file, source string) {
	code, line, counted := []byte(source), 1, 0
	for _, span := range luaText.FindAllStringIndex(source, -1) {
		token := source[span[0]:span[1]]
		line, counted = line+strings.Count(source[counted:span[0]], "\n"), span[0]
		for i := span[0]; i < span[1]; i++ {
			if code[i] != '\n' {
				code[i] = ' '
			}
		}
		if strings.HasPrefix(token, "--") {
			continue
		}
		text := strings.ReplaceAll(strings.Trim(token, `"'[]=`), `\n`, "\n")
		before := strings.TrimSpace(source[max(0, span[0]-40):span[0]])
		follows, leads := strings.HasSuffix(before, ".."), strings.HasPrefix(strings.TrimLeft(source[span[1]:], " \t\n"), "..")
		r.addWords(text, follows, leads)
		if !follows && !leads && !strings.Contains(text, "%") {
			r.Literals = append(r.Literals, Literal{file, line, before, text})
		}
	}
	r.code[file] = string(code)
	for _, name := range luaName.FindAllString(r.code[file], -1) {
		r.words[name] = true // the key of a table is a string too
	}
}

func (r *Reading) addWords(text string, follows, leads bool) {
	words := luaWord.FindAllString(text, -1)
	for i, word := range words {
		r.words[word] = true
		if i > 0 {
			r.words[words[i-1]+" "+word] = true
		}
		start, _, formatted := strings.Cut(word, "%")
		if start != "" && (formatted || leads && i == len(words)-1 && strings.HasSuffix(text, word)) {
			r.starts = append(r.starts, start)
		}
		if follows && i == 0 && strings.HasPrefix(text, word) {
			r.ends = append(r.ends, word)
		}
	}
}

// Names tells whether the Lua may use a name, or two with a space between.
func (r *Reading) Names(name string) bool {
	return r.words[name] || slices.ContainsFunc(r.starts, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		slices.ContainsFunc(r.ends, func(end string) bool { return len(end) > 1 && strings.HasSuffix(name, end) })
}

// Remarks lists the scripts, options and permissions of a mod that have no effect, and the calls that do not exist.
func (r *Reading) Remarks(manifest *mods.Manifest, source *document.File) (remarks []error) {
	anyOption := false
	for _, file := range slices.Sorted(maps.Keys(r.code)) {
		module := strings.TrimSuffix(file, ".lua")
		switch {
		case manifest.Script == "":
			remarks = append(remarks, &document.Fault{File: file, Reason: "nothing runs this, since mod.toml has no entry"})
		case file != manifest.Script && !r.Names(module) && !r.Names(strings.ReplaceAll(module, "/", ".")):
			remarks = append(remarks, &document.Fault{File: file, Reason: "no script requires this"})
		}
		remarks = append(remarks, unknownCalls(file, r.code[file], manifest)...)
		anyOption = anyOption || anyIndex.MatchString(r.code[file])
	}
	if manifest.Script != "" && !slices.ContainsFunc([]string{"on", "hook", "command", "export", "emit", "call"}, r.Names) {
		remarks = append(remarks, &document.Fault{File: manifest.Script, Reason: "it registers nothing: see mod.on, mod.hook and mod.command"})
	}
	for _, name := range slices.Sorted(maps.Keys(manifest.Options)) {
		if !anyOption && (!r.words["options"] || !r.Names(name)) {
			remarks = append(remarks, source.Faultf(document.Path{"options", name}, "options.%s: no script reads mod.options.%[1]s", name))
		}
	}
	uses := map[mods.Permission]string{mods.MayChangeEncounters: Encounter, mods.MayChangeDialogue: Dialogue, mods.MayAddCommands: "command"}
	for _, permission := range manifest.Permissions {
		if !r.Names(uses[permission]) {
			remarks = append(remarks, source.Faultf(document.Path{"permissions"}, "permissions: no script needs %q", permission))
		}
	}
	return remarks
}

func unknownCalls(file, code string, manifest *mods.Manifest) (remarks []error) {
	offered := map[string][]string{
		"mod":  slices.AppendSeq([]string{"id", "version", "options"}, maps.Keys(new(mod).ownCalls())),
		"game": slices.Collect(maps.Keys(new(mod).gameCalls())),
	}
	for table := range offered {
		// The script has a variable of that name, or adds to the table.
		if regexp.MustCompile(`\b` + table + `(\.\w+)?\s*(=[^=]|,|\)\s*$|in\b)|function\s+` + table + `\.|function[\w\s.:]*\([^)]*\b` + table + `\b`).MatchString(code) {
			delete(offered, table)
		}
	}
	for i, line := range strings.Split(code, "\n") {
		for _, call := range luaCall.FindAllStringSubmatch(line, -1) {
			name, known := call[2], offered[call[1]]
			if known != nil && name == "options" && call[3] != "" {
				name, known = call[3], append([]string{}, slices.Collect(maps.Keys(manifest.Options))...)
			}
			if known != nil && !slices.Contains(known, name) {
				reason := fmt.Sprintf("there is no %.60s%s", call[0][strings.Index(call[0], call[1]):], document.Suggest(name, slices.Values(known)))
				remarks = append(remarks, &document.Fault{File: file, Line: i + 1, Reason: reason})
			}
		}
	}
	return remarks
}
