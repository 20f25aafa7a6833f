package scenes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"linklings/loader"
)

// eachLiteral visits the string literals of the programs' own code, with the call that each is an argument of.
func eachLiteral(t *testing.T, visit func(where token.Position, value, callee string)) {
	files := token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.PreorderStack(file, nil, func(node ast.Node, above []ast.Node) bool {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				return true
			}
			callee := ""
			if call, ok := above[len(above)-1].(*ast.CallExpr); ok {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok {
					callee = method.Sel.Name
				}
			}
			value, _ := strconv.Unquote(literal.Value)
			visit(files.Position(literal.Pos()), value, callee)
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// catalogueSections gives each dotted start of the English keys.
func catalogueSections(t *testing.T) map[string]bool {
	files, _ := filepath.Glob("../assets/editions/*/text/en/*.toml") // the pattern is sound
	sections := map[string]bool{}
	for _, file := range files {
		meta, err := toml.DecodeFile(file, &map[string]any{})
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range meta.Keys() {
			for i := 1; i < len(key); i++ {
				sections[strings.Join(key[:i], ".")] = true
			}
		}
	}
	return sections
}

func TestAllTextGoesThroughTheCatalogue(t *testing.T) {
	content, err := loader.Edition("dusk")
	if err != nil {
		t.Fatal(err)
	}
	catalogue, sections := content.Catalogue(loader.English), catalogueSections(t)
	var (
		keyLike  = regexp.MustCompile(`^([a-z_]+)\.[a-z_0-9.]*[a-z0-9]$`)
		fileName = regexp.MustCompile(`\.(json|jsonl|toml|lock|log|txt|db|pem|lua|png|csv|wasm|js|css|html|gz)$`)
		draws    = regexp.MustCompile(`^(TextIn|BigText|Paragraph|Heading|Note|Button|Buttons|Link|Toggle|Choice|Toast|Notice|Ask|Dialog|Hint)$`)
		word     = regexp.MustCompile(`\pL{3}`)
		keys     int
	)
	eachLiteral(t, func(where token.Position, value, callee string) {
		if draws.MatchString(callee) && word.MatchString(value) && !strings.Contains(where.Filename, "drive") {
			t.Errorf("%s: %q is drawn without the catalogue", where, value)
		}
		parts := keyLike.FindStringSubmatch(value)
		if parts == nil || !sections[parts[1]] || sections[value] || fileName.MatchString(value) || value == "cart.hash" || value == "species.music" { // fields
			return
		}
		_, isPicture := content.Picture(value)
		_, isSound := content.Music(value)
		if keys++; !catalogue.Has(value) && !isPicture && !isSound {
			t.Errorf("%s: %q is not in the catalogue", where, value)
		}
	})
	if keys < 500 {
		t.Errorf("only %d keys were found", keys)
	}
}
