package sandbox

import (
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"linklings/mods/document"
)

const (
	maxNesting  = 1000
	maxLocals   = 200
	maxUpvalues = 190
)

// A variable is one declaration of a local.
type variable struct {
	name               string
	register           string // a name for the compiler, which no other variable has
	position           int    // among the locals of its function that are in scope
	owner              *function
	captured, assigned bool
	used               bool
}

// inCell tells whether a copy of the variable could fall out of date.
func (v *variable) inCell() bool { return v.captured && v.assigned }

// A function is what the names in one function's text turn out to be.
type function struct {
	outer              *function
	upvalues           []*variable
	arg                *variable // that a function with "..." has
	usesVarargs        bool
	locals, mostLocals int // in scope
}

// names says what each name in a script stands for.
type names struct {
	uses      map[*ast.IdentExpr]*variable // but for globals
	declared  map[ast.PositionHolder][]*variable
	functions map[*ast.FunctionExpr]*function
}

type resolver struct {
	names
	file     string
	function *function
	visible  map[string][]*variable // innermost last
	scope    []*variable
	count    int
	depth    int
	fault    *document.Fault
}

func resolve(file string, main *ast.FunctionExpr) (names, error) {
	r := &resolver{file: file, visible: map[string][]*variable{}, names: names{
		uses: map[*ast.IdentExpr]*variable{}, declared: map[ast.PositionHolder][]*variable{}, functions: map[*ast.FunctionExpr]*function{},
	}}
	r.exprs(main)
	if r.fault != nil {
		return names{}, r.fault
	}
	return r.names, nil
}

func (r *resolver) refuse(at ast.PositionHolder, reason string) {
	if r.fault == nil {
		r.fault = &document.Fault{File: r.file, Line: at.Line(), Reason: reason}
	}
}

func (r *resolver) declare(at ast.PositionHolder, names ...string) []*variable {
	var declared []*variable
	for _, name := range names {
		r.count++
		v := &variable{name: realName(name), register: "(" + strconv.Itoa(r.count), position: r.function.locals, owner: r.function}
		r.visible[v.name], r.scope, declared = append(r.visible[v.name], v), append(r.scope, v), append(declared, v)
		r.function.locals++
	}
	r.function.mostLocals = max(r.function.mostLocals, r.function.locals)
	if r.function.locals > maxLocals {
		r.refuse(at, "a function may have 200 locals at once")
	}
	return declared
}

// leave ends the scope of all but the first so many variables.
func (r *resolver) leave(kept int) {
	for _, v := range r.scope[kept:] {
		r.visible[v.name] = r.visible[v.name][:len(r.visible[v.name])-1]
		v.owner.locals--
	}
	r.scope = r.scope[:kept]
}

func (r *resolver) use(name *ast.IdentExpr) {
	candidates := r.visible[realName(name.Value)]
	if len(candidates) == 0 {
		return
	}
	v := candidates[len(candidates)-1]
	r.uses[name], v.used = v, true
	for f := r.function; f != v.owner && !slices.Contains(f.upvalues, v); f = f.outer {
		v.captured, f.upvalues = true, append(f.upvalues, v)
		if len(f.upvalues) > maxUpvalues {
			r.refuse(name, "a function may use 190 locals from outside it")
		}
	}
}

func (r *resolver) assign(targets ...ast.Expr) {
	r.exprs(targets...)
	for _, target := range targets {
		if name, ok := target.(*ast.IdentExpr); ok && r.uses[name] != nil {
			r.uses[name].assigned = true
		}
	}
}

// descend visits a node, unless it is nested too deeply.
func descend[N ast.PositionHolder](r *resolver, node N, visit func(N)) {
	if r.depth == maxNesting {
		r.refuse(node, "the code is nested too deeply (1,000 levels at most)")
	}
	if r.fault == nil {
		r.depth++
		visit(node)
		r.depth--
	}
}

// block visits statements, and then expressions that see their locals.
func (r *resolver) block(stmts []ast.Stmt, after ...ast.Expr) {
	defer r.leave(len(r.scope))
	for _, stmt := range stmts {
		descend(r, stmt, r.stmt)
	}
	r.exprs(after...)
}

func (r *resolver) loop(stmt ast.Stmt, names []string, body []ast.Stmt) {
	const hidden = 3 // locals that the compiler adds
	defer r.leave(len(r.scope))
	r.function.locals += hidden
	r.declared[stmt] = r.declare(stmt, names...)
	r.block(body)
	r.function.locals -= hidden
}

// isLocalFunction tells "local function f" from "local f = function", which the parser gives no last line.
func isLocalFunction(stmt *ast.LocalAssignStmt) bool { return stmt.LastLine() != 0 }

func (r *resolver) stmt(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		r.assign(stmt.Lhs...)
		r.exprs(stmt.Rhs...)
	case *ast.LocalAssignStmt:
		if isLocalFunction(stmt) {
			r.declared[stmt] = r.declare(stmt, stmt.Names...)
			r.declared[stmt][0].assigned = true
			r.exprs(stmt.Exprs...)
			return
		}
		r.exprs(stmt.Exprs...)
		r.declared[stmt] = r.declare(stmt, stmt.Names...)
	case *ast.FuncDefStmt:
		if name := stmt.Name; name.Func == nil {
			name.Func = &ast.AttrGetExpr{Object: name.Receiver, Key: &ast.StringExpr{Value: name.Method}}
			stmt.Func.ParList.Names = slices.Insert(stmt.Func.ParList.Names, 0, "self")
		}
		r.assign(stmt.Name.Func)
		r.exprs(stmt.Func)
	case *ast.FuncCallStmt:
		r.exprs(stmt.Expr)
	case *ast.DoBlockStmt:
		r.block(stmt.Stmts)
	case *ast.WhileStmt:
		r.exprs(stmt.Condition)
		r.block(stmt.Stmts)
	case *ast.RepeatStmt:
		r.block(stmt.Stmts, stmt.Condition)
	case *ast.IfStmt:
		r.exprs(stmt.Condition)
		r.block(stmt.Then)
		r.block(stmt.Else)
	case *ast.NumberForStmt:
		r.exprs(stmt.Init, stmt.Limit, stmt.Step)
		r.loop(stmt, []string{stmt.Name}, stmt.Stmts)
	case *ast.GenericForStmt:
		r.exprs(stmt.Exprs...)
		r.loop(stmt, stmt.Names, stmt.Stmts)
	case *ast.ReturnStmt:
		r.exprs(stmt.Exprs...)
	case *ast.LabelStmt:
		r.refuse(stmt, "Lua 5.1 has no labels and no goto")
	}
}

func (r *resolver) exprs(exprs ...ast.Expr) {
	for _, expr := range exprs {
		if expr != nil {
			descend(r, expr, r.expr)
		}
	}
}

func (r *resolver) expr(expr ast.Expr) {
	switch expr := expr.(type) {
	case *ast.IdentExpr:
		r.use(expr)
	case *ast.Comma3Expr:
		r.function.usesVarargs = true
	case *ast.AttrGetExpr:
		r.exprs(expr.Object, expr.Key)
	case *ast.TableExpr:
		for _, field := range expr.Fields {
			r.exprs(field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		r.exprs(expr.Func, expr.Receiver)
		r.exprs(expr.Args...)
	case *ast.LogicalOpExpr:
		r.exprs(expr.Lhs, expr.Rhs)
	case *ast.RelationalOpExpr:
		r.exprs(expr.Lhs, expr.Rhs)
	case *ast.StringConcatOpExpr:
		r.exprs(expr.Lhs, expr.Rhs)
	case *ast.ArithmeticOpExpr:
		r.exprs(expr.Lhs, expr.Rhs)
	case *ast.UnaryMinusOpExpr:
		r.exprs(expr.Expr)
	case *ast.UnaryNotOpExpr:
		r.exprs(expr.Expr)
	case *ast.UnaryLenOpExpr:
		r.exprs(expr.Expr)
	case *ast.FunctionExpr:
		f, kept := &function{outer: r.function}, len(r.scope)
		r.function, r.functions[expr] = f, f
		r.declared[expr] = r.declare(expr, expr.ParList.Names...)
		if expr.ParList.HasVargs && f.outer != nil {
			f.arg = r.declare(expr, "arg")[0]
		}
		r.block(expr.Stmts)
		r.leave(kept)
		r.function = f.outer
	}
}
