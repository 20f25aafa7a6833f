package sandbox

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// assignment works out the tables and keys, then the values, and then stores from the right.
func (r *rewriter) assignment(targets, sources []ast.Expr) ast.Stmt {
	if field, ok := targets[0].(*ast.AttrGetExpr); ok && len(targets) == 1 && len(sources) == 1 {
		object, key, value := r.lateOperand(field.Object), r.lateOperand(field.Key), r.single(sources[0])
		return r.storeField(r.line, field, object, key, value)
	}
	var stmts []ast.Stmt
	hold := func(source ast.Expr, later []ast.Expr) ast.Expr {
		v := r.ownLocal(source)
		if v != nil && !slices.ContainsFunc(later, func(target ast.Expr) bool { return r.ownLocal(target) == v }) {
			return r.home(v)
		}
		value := r.single(source)
		if isLiteral(value) {
			return value
		}
		temporary := r.newTemporaries(1)
		stmts = append(stmts, local(temporary, value))
		return ident(temporary[0])
	}
	if len(targets) > maxLocals {
		r.refuse(r.line, "an assignment may have 200 targets")
		return scoped()
	}
	objects, keys := make([]ast.Expr, len(targets)), make([]ast.Expr, len(targets))
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			objects[i] = hold(field.Object, targets[i+1:])
			keys[i] = hold(field.Key, targets[i+1:])
		}
	}
	values := r.newTemporaries(len(targets))
	stmts = append(stmts, local(values, r.exprs(sources)...))
	for i, target := range slices.Backward(targets) {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			stmts = append(stmts, r.storeField(r.line, field, objects[i], keys[i], ident(values[i])))
		} else {
			stmts = append(stmts, assign(r.expr(target), ident(values[i])))
		}
	}
	return scoped(stmts...)
}

// definition is an assignment, whose errors belong to its first line.
func (r *rewriter) definition(source *ast.FuncDefStmt) ast.Stmt {
	field, ok := source.Name.Func.(*ast.AttrGetExpr)
	if !ok {
		return r.assignment([]ast.Expr{source.Name.Func}, []ast.Expr{source.Func})
	}
	return r.storeField(source.Line(), field, r.single(field.Object), r.single(field.Key), r.single(source.Func))
}

func (r *rewriter) storeField(line int, field *ast.AttrGetExpr, object, key, value ast.Expr) ast.Stmt {
	return &ast.FuncCallStmt{Expr: r.help("__newindex", r.site(line, r.describe(field.Object)), object, key, value)}
}
