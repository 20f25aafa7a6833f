package script

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"linklings/mods/document"
)

const (
	// concatName is the global that stands in for "..". No name in a script can hide it.
	concatName = "(concat)"
	maxNesting = 400
)

// compile reads a script. The ".." operator can make a string of any size in
// one instruction, so each becomes a call that is metered.
func compile(files fs.FS, name string) (*lua.FunctionProto, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil || !strings.HasSuffix(name, ".lua") {
		return nil, &document.Fault{File: name, Reason: "the mod has no such .lua file"}
	}
	text, err := document.Text(data)
	if err != nil {
		return nil, &document.Fault{File: name, Reason: err.Error()}
	}
	chunk, err := parse.Parse(strings.NewReader(text), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		if syntax.Pos.Line == parse.EOF {
			return nil, &document.Fault{File: name, Line: strings.Count(strings.TrimSpace(text), "\n") + 1, Reason: `the file stops short; is an "end" missing?`}
		}
		return nil, &document.Fault{File: name, Line: syntax.Pos.Line, Reason: fmt.Sprintf("%s near %.40q", syntax.Message, syntax.Token)}
	}
	if err != nil {
		return nil, &document.Fault{File: name, Reason: err.Error()}
	}
	if !meterConcats(reflect.ValueOf(chunk), 0) {
		return nil, &document.Fault{File: name, Reason: "the code is nested too deeply"}
	}
	proto, err := lua.Compile(chunk, name)
	if mistake, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, &document.Fault{File: name, Line: mistake.Line, Reason: mistake.Message}
	}
	return proto, err
}

// meterConcats rewrites a syntax tree, and reports false if it is too deep.
func meterConcats(node reflect.Value, depth int) bool {
	switch node.Kind() {
	case reflect.Interface:
		if concat, ok := reflect.TypeAssert[*ast.StringConcatOpExpr](node); ok {
			name := &ast.IdentExpr{Value: concatName}
			call := &ast.FuncCallExpr{Func: name, Args: []ast.Expr{concat.Lhs, concat.Rhs}, AdjustRet: true}
			name.ExprBase, call.ExprBase = concat.ExprBase, concat.ExprBase
			node.Set(reflect.ValueOf(call))
		}
		return depth < maxNesting && meterConcats(node.Elem(), depth+1)
	case reflect.Pointer:
		return meterConcats(node.Elem(), depth)
	case reflect.Slice:
		for _, item := range node.Seq2() {
			if !meterConcats(item, depth) {
				return false
			}
		}
	case reflect.Struct:
		for field, value := range node.Fields() {
			if field.IsExported() && !meterConcats(value, depth) {
				return false
			}
		}
	}
	return true
}
