package scenes

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A callGraph tells what each function of the game calls on its own goroutine.
// To name a function counts as calling it, and a call through one of our
// interfaces counts as calling all that implement it.
type callGraph struct {
	functions []*function
	named     map[string]*function
	files     *token.FileSet
	info      types.Info
	ours      map[string]*types.Package
	others    types.Importer
}

type function struct {
	name      string
	signature *types.Signature
	calls     []string
}

func (c *callGraph) Import(path string) (*types.Package, error) {
	if p := c.ours[path]; p != nil {
		return p, nil
	}
	return c.others.Import(path)
}

func readCalls(t *testing.T) *callGraph {
	listing, err := exec.Command("go", "list", "-deps", "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}\t{{join .GoFiles `\t`}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	c := &callGraph{named: map[string]*function{}, files: token.NewFileSet(), ours: map[string]*types.Package{}}
	c.info = types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	compiled := map[string]string{}
	c.others = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	var all []*ast.File
	for line := range strings.Lines(string(listing)) { // each after those that it imports
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if compiled[fields[0]] = fields[1]; !strings.HasPrefix(fields[0], "linklings/") {
			continue
		}
		first := len(all)
		for _, name := range fields[3:] {
			file, err := parser.ParseFile(c.files, filepath.Join(fields[2], name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, file)
		}
		if c.ours[fields[0]], err = (&types.Config{Importer: c}).Check(fields[0], c.files, all[first:], &c.info); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range all {
		for _, declaration := range file.Decls {
			if d, ok := declaration.(*ast.FuncDecl); ok && d.Body != nil {
				f := c.info.Defs[d.Name].(*types.Func)
				c.read(c.add(f.FullName(), f.Signature()), d.Body)
			}
		}
	}
	return c
}

func (c *callGraph) add(name string, signature *types.Signature) *function {
	f := &function{name: name, signature: signature}
	c.functions, c.named[name] = append(c.functions, f), f
	return f
}

func (c *callGraph) read(f *function, body *ast.BlockStmt) {
	ast.PreorderStack(body, nil, func(node ast.Node, above []ast.Node) bool {
		if waits(node, above) {
			f.calls = append(f.calls, "a wait on a channel")
		}
		switch node := node.(type) {
		case *ast.GoStmt:
			return false
		case *ast.FuncLit:
			literal := c.add(c.files.Position(node.Pos()).String(), c.info.TypeOf(node).(*types.Signature))
			if c.read(literal, node.Body); !c.handedOn(node, above) {
				f.calls = append(f.calls, literal.name)
			}
			return false
		case *ast.Ident:
			if callee, ok := c.info.Uses[node].(*types.Func); ok && !c.handedOn(node, above) {
				f.calls = append(f.calls, c.targets(callee.Origin())...)
			}
		}
		return true
	})
}

// handedOn reports a function that is returned, stored in a field, or given to one that runs it elsewhere.
func (c *callGraph) handedOn(value ast.Node, above []ast.Node) bool {
	if selector, ok := above[len(above)-1].(*ast.SelectorExpr); ok {
		value, above = selector, above[:len(above)-1]
	}
	switch parent := above[len(above)-1].(type) {
	case *ast.KeyValueExpr, *ast.CompositeLit, *ast.UnaryExpr:
		return c.handedOn(parent, above[:len(above)-1])
	case *ast.ReturnStmt:
		return true
	case *ast.AssignStmt:
		_, field := parent.Lhs[0].(*ast.SelectorExpr)
		return field
	case *ast.CallExpr:
		name, _ := parent.Fun.(*ast.Ident)
		if selector, ok := parent.Fun.(*ast.SelectorExpr); ok {
			name = selector.Sel
		}
		callee, ok := c.info.Uses[name].(*types.Func)
		return ok && parent.Fun != value && elsewhere.MatchString(callee.FullName())
	}
	return false
}

func (c *callGraph) targets(callee *types.Func) []string {
	names := []string{callee.FullName()}
	receiver := callee.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) || callee.Pkg() == nil || c.ours[callee.Pkg().Path()] == nil {
		return names
	}
	for _, p := range c.ours {
		for _, name := range p.Scope().Names() {
			pointer := types.NewPointer(p.Scope().Lookup(name).Type())
			if types.Implements(pointer, receiver.Type().Underlying().(*types.Interface)) {
				method, _, _ := types.LookupFieldOrMethod(pointer, false, callee.Pkg(), callee.Name())
				names = append(names, method.(*types.Func).FullName())
			}
		}
	}
	return names
}

func takesFrame(signature *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool {
		return v.Type().String() == "*linklings/game.Frame" || v.Type().String() == "*linklings/game.Column"
	})
}
