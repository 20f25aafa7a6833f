package sandbox

import (
	"cmp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"linklings/mods/document"
)

const (
	// gopher-lua has 200 registers for locals and all else, where Lua has 50 to
	// spare. So the locals past these are kept in a table.
	localsInRegisters = 140
	spillName         = "(spill"
)

// A rewriter builds a syntax tree that means what a script does, from only those
// forms that gopher-lua compiles rightly. Its compiler goes wrong when it works
// an expression out in a register that is in use, so every value goes to a new
// local first.
type rewriter struct {
	state *State
	file  string
	names
	pool         *pool
	constructors map[string]*lua.LFunction // that several sites can share
	function     *function
	line         int // the last that was read
	temporaries  int
	bytes        int // of the code so far
	fault        *document.Fault
}

func (r *rewriter) refuse(line int, reason string) {
	if r.fault == nil {
		r.fault = &document.Fault{File: r.file, Line: line, Reason: reason}
	}
}

// site numbers a place.
func (r *rewriter) site(line int, operands ...operand) int {
	sites := r.state.sites
	if last := sites[len(sites)-1]; last.line != line || last.file != r.file || !slices.Equal(last.operands, operands) {
		r.state.sites = append(sites, site{r.file, line, operands})
	}
	return len(r.state.sites) - 1
}

func at[N ast.PositionHolder](site int, node N) N {
	node.SetLine(site)
	return node
}

func ident(name string) ast.Expr { return &ast.IdentExpr{Value: name} }

func local(names []string, values ...ast.Expr) ast.Stmt {
	return &ast.LocalAssignStmt{Names: names, Exprs: values}
}

func assign(target, value ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}}
}

func scoped(stmts ...ast.Stmt) ast.Stmt { return &ast.DoBlockStmt{Stmts: stmts} }

// landing is an instruction for a loop to jump back to. The compiler misdirects a jump back to another jump.
func landing() ast.Stmt { return scoped(local([]string{"(landing"})) }

func (r *rewriter) newTemporaries(count int) []string {
	names := make([]string, count)
	for i := range names {
		r.temporaries++
		names[i] = "(t" + strconv.Itoa(r.temporaries)
	}
	return names
}

func registers(variables []*variable) []string {
	var names []string
	for _, v := range variables {
		names = append(names, v.register)
	}
	return names
}

func (r *rewriter) spilled(v *variable) bool {
	return v.owner == r.function && v.position >= localsInRegisters
}

// home is where a variable's value is, or else its cell.
func (r *rewriter) home(v *variable) ast.Expr {
	if r.spilled(v) {
		return &ast.AttrGetExpr{Object: ident(spillName), Key: r.pool.number(float64(v.position - localsInRegisters + 1))}
	}
	return ident(v.register)
}

func (r *rewriter) variable(v *variable) ast.Expr {
	if v.inCell() {
		return &ast.AttrGetExpr{Object: r.home(v), Key: r.pool.number(1)}
	}
	return r.home(v)
}

// settle takes new variables from their registers to their homes.
func (r *rewriter) settle(variables []*variable) []ast.Stmt {
	var stmts []ast.Stmt
	for _, v := range variables {
		value := ident(v.register)
		if v.inCell() {
			value = r.help("cell", 0, value)
		}
		if v.inCell() || r.spilled(v) {
			temporary := r.newTemporaries(1)
			stmts = append(stmts, scoped(local(temporary, value), assign(r.home(v), ident(temporary[0]))))
		}
	}
	return stmts
}

func (r *rewriter) declare(variables []*variable, values ...ast.Expr) []ast.Stmt {
	stmts := append([]ast.Stmt{local(registers(variables), values...)}, r.settle(variables)...)
	if r.spilled(variables[0]) {
		return []ast.Stmt{scoped(stmts...)}
	}
	return stmts
}

// prototype compiles a function by itself.
func (r *rewriter) prototype(source *ast.FunctionExpr) *lua.FunctionProto {
	f, params := r.functions[source], r.declared[source]
	defined := r.site(source.Line())
	r.function = f
	var stmts []ast.Stmt
	if f.mostLocals > localsInRegisters {
		stmts = append(stmts, local([]string{spillName}, r.help("spill", 0)))
	}
	stmts = append(stmts, r.settle(params)...)
	switch {
	case f.arg == nil || !f.arg.used:
	case f.usesVarargs:
		stmts = append(stmts, r.declare([]*variable{f.arg})...)
	default:
		stmts = append(stmts, r.declare([]*variable{f.arg}, r.help("arg", 0, &ast.Comma3Expr{}))...)
	}
	stmts = append(stmts, r.block(source.Stmts)...)
	r.function, r.line = f.outer, cmp.Or(source.LastLine(), r.line)
	rewritten := at(defined, &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: source.ParList.HasVargs, Names: registers(params)}, Stmts: stmts})
	rewritten.SetLastLine(r.site(r.line))
	return r.assemble(rewritten, registers(f.upvalues))
}

func (r *rewriter) block(source []ast.Stmt) []ast.Stmt {
	var stmts []ast.Stmt
	for _, stmt := range source {
		r.line = stmt.Line()
		stmts = append(stmts, r.stmt(stmt, r.site(r.line))...)
		r.line = max(r.line, stmt.LastLine())
	}
	return stmts
}

func (r *rewriter) stmt(source ast.Stmt, site int) []ast.Stmt {
	var stmt ast.Stmt
	switch source := source.(type) {
	case *ast.LocalAssignStmt:
		variables := r.declared[source]
		if !isLocalFunction(source) {
			return r.declare(variables, r.exprs(source.Exprs)...)
		}
		temporary := r.newTemporaries(1)
		return append(r.declare(variables), scoped(local(temporary, r.expr(source.Exprs[0])), assign(r.variable(variables[0]), ident(temporary[0]))))
	case *ast.AssignStmt:
		stmt = r.assignment(source.Lhs, source.Rhs)
	case *ast.FuncDefStmt:
		stmt = r.definition(source)
	case *ast.FuncCallStmt:
		stmt = &ast.FuncCallStmt{Expr: r.expr(source.Expr)}
	case *ast.DoBlockStmt:
		stmt = scoped(r.block(source.Stmts)...)
	case *ast.IfStmt:
		stmt = &ast.IfStmt{Condition: r.expr(source.Condition), Then: r.block(source.Then), Else: r.block(source.Else)}
	case *ast.WhileStmt:
		leave := &ast.IfStmt{Condition: &ast.UnaryNotOpExpr{Expr: r.expr(source.Condition)}, Then: []ast.Stmt{&ast.BreakStmt{}}}
		stmt = &ast.WhileStmt{Condition: &ast.TrueExpr{}, Stmts: append([]ast.Stmt{landing(), leave}, r.block(source.Stmts)...)}
	case *ast.RepeatStmt:
		stmt = &ast.RepeatStmt{Stmts: append([]ast.Stmt{landing()}, r.block(source.Stmts)...), Condition: r.expr(source.Condition)}
	case *ast.NumberForStmt:
		stmt = &ast.NumberForStmt{
			Name: r.declared[source][0].register,
			Init: r.loopNumber("initial value", source.Init), Limit: r.loopNumber("limit", source.Limit), Step: r.loopNumber("step", source.Step),
			Stmts: append(r.settle(r.declared[source]), r.block(source.Stmts)...),
		}
	case *ast.GenericForStmt:
		site = r.site(r.line, operand{}, operand{"iterator", "(for generator)"})
		stmt = &ast.GenericForStmt{
			Names: registers(r.declared[source]),
			// The compiler puts the three values in their places only if one call gives them.
			Exprs: []ast.Expr{r.allValues(r.exprs(source.Exprs)...)},
			Stmts: slices.Concat([]ast.Stmt{landing()}, r.settle(r.declared[source]), r.block(source.Stmts)),
		}
	case *ast.ReturnStmt:
		values := r.exprs(source.Exprs)
		if last := len(values) - 1; last > 0 && isOpen(values[last]) {
			values[last] = r.allValues(values[last])
		}
		stmt = &ast.ReturnStmt{Exprs: values}
	case *ast.BreakStmt:
		stmt = &ast.BreakStmt{}
	}
	return []ast.Stmt{at(site, stmt)}
}

func (r *rewriter) loopNumber(role string, source ast.Expr) ast.Expr {
	if source == nil {
		return r.pool.number(1)
	}
	value := r.single(source)
	if _, constant := r.pool.numberOf(value); constant {
		return value
	}
	return r.help(role, r.site(r.line), value)
}
