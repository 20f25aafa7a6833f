package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"linklings/mods/document"
)

// What compiling costs.
const (
	sourceByteSteps  = 24
	prototypeBytes   = 1024
	instructionBytes = 16
	constantBytes    = 64
	siteBytes        = 160
)

// Load gives the function of a script, which is compiled only the first time.
func (s *State) Load(file string, read func() (string, error)) (*lua.LFunction, error) {
	if s.chunks[file] == nil {
		text, err := read()
		if err != nil {
			return nil, err
		}
		s.Charge(len(text) * sourceByteSteps)
		proto, err := s.compile(file, text)
		if err != nil {
			return nil, err
		}
		s.chunks[file] = proto
	}
	s.allocate(functionBytes)
	function := s.l.NewFunctionFromProto(s.chunks[file])
	function.Env = s.env
	return function, nil
}

func (s *State) compile(file, text string) (*lua.FunctionProto, error) {
	chunk, err := parseChunk(file, text)
	if err != nil {
		return nil, err
	}
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk}
	names, err := resolve(file, main)
	if err != nil {
		return nil, err
	}
	sitesBefore := len(s.sites)
	r := &rewriter{state: s, file: file, names: names, line: 1, pool: newPool(), constructors: map[string]*lua.LFunction{}}
	proto := r.prototype(main)
	if r.fault != nil {
		s.sites = slices.Delete(s.sites, sitesBefore, len(s.sites))
		return nil, r.fault
	}
	bytes := r.bytes + (len(s.sites)-sitesBefore)*siteBytes + len(text)
	s.code += bytes
	s.allocate(bytes)
	return proto, nil
}

func parseChunk(file, text string) ([]ast.Stmt, error) {
	normal, err := normalize(file, text)
	if err != nil {
		return nil, err
	}
	chunk, err := parse.Parse(strings.NewReader(normal), file)
	syntax, located := errors.AsType[*parse.Error](err)
	switch {
	case err == nil:
		return chunk, nil
	case !located:
		return nil, &document.Fault{File: file, Reason: err.Error()}
	case syntax.Pos.Line == parse.EOF:
		return nil, &document.Fault{File: file, Line: strings.Count(strings.TrimRight(normal, spaces), "\n") + 1, Reason: `the file stops short; is an "end" missing?`}
	}
	return nil, &document.Fault{File: file, Line: syntax.Pos.Line, Reason: fmt.Sprintf("%s near %.40q", syntax.Message, realName(syntax.Token))}
}

// assemble compiles one rewritten function, inside a chunk that declares its upvalues.
func (r *rewriter) assemble(function *ast.FunctionExpr, upvalues []string) *lua.FunctionProto {
	chunk := []ast.Stmt{&ast.LocalAssignStmt{Names: upvalues}, &ast.ReturnStmt{Exprs: []ast.Expr{function}}}
	outer, err := lua.Compile(chunk, r.file)
	if mistake, ok := errors.AsType[*lua.CompileError](err); ok {
		reason := mistake.Message
		if strings.Contains(reason, "register") || strings.Contains(reason, "local variables") {
			reason = "the function has too many locals, arguments or nested expressions (200 at once)"
		}
		r.refuse(r.state.sites[mistake.Line].line, reason)
		return &lua.FunctionProto{}
	}
	proto := outer.FunctionPrototypes[0]
	// The compiler leaves 17 KiB of spare room in every function.
	proto.Code, proto.Constants = slices.Clone(proto.Code), slices.Clone(proto.Constants)
	proto.DbgSourcePositions = slices.Clone(proto.DbgSourcePositions)
	proto.FunctionPrototypes, proto.DbgLocals, proto.DbgCalls = nil, nil, nil
	proto.IsVarArg &^= lua.VarArgNeedsArg
	r.pool.substitute(proto.Constants)
	// An instruction with no site of its own prepares for the next that has one.
	for pc := len(proto.Code) - 2; pc >= 0; pc-- {
		if proto.DbgSourcePositions[pc] == 0 {
			proto.DbgSourcePositions[pc] = proto.DbgSourcePositions[pc+1]
		}
	}
	r.bytes += prototypeBytes + len(proto.Code)*instructionBytes + len(proto.Constants)*constantBytes + len(upvalues)*2*slotBytes
	return proto
}
