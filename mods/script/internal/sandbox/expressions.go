package sandbox

import (
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// batchSize is how many values a constructor takes in one call.
const batchSize = 8

// isOpen tells whether an expression gives all of its values.
func isOpen(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.FuncCallExpr:
		return !expr.AdjustRet
	case *ast.Comma3Expr:
		return !expr.AdjustRet
	}
	return false
}

// isLiteral tells whether an expression is a constant, and quick to compare.
func isLiteral(expr ast.Expr) bool {
	if text, ok := expr.(*ast.StringExpr); ok {
		return len(text.Value) < comparedPerStep
	}
	_, ok := expr.(ast.ConstExpr)
	return ok
}

// help calls a helper for one value.
func (r *rewriter) help(name string, site int, args ...ast.Expr) ast.Expr {
	return at(site, &ast.FuncCallExpr{Func: r.pool.helper(r.state.helpers[name]), Args: args, AdjustRet: true})
}

// allValues passes values on, and charges for their number.
func (r *rewriter) allValues(values ...ast.Expr) ast.Expr {
	return &ast.FuncCallExpr{Func: r.pool.helper(r.state.helpers["values"]), Args: values}
}

// construct calls a constructor. Those of one name and as many values are the same.
func (r *rewriter) construct(name string, construct constructor, site int, values []ast.Expr) ast.Expr {
	batches := slices.Collect(slices.Chunk(values, batchSize))
	if len(batches) == 0 {
		batches = append(batches, nil)
	}
	name += strconv.Itoa(len(batches))
	if r.constructors[name] == nil {
		r.constructors[name] = r.state.batched(len(batches), construct)
		r.bytes += builtinBytes + len(values)
	}
	call := r.pool.helper(r.constructors[name])
	for _, batch := range batches {
		call = at(site, &ast.FuncCallExpr{Func: call, Args: batch, AdjustRet: true})
	}
	return call
}

func (r *rewriter) describe(source ast.Expr) operand {
	switch source := source.(type) {
	case *ast.IdentExpr:
		switch v := r.uses[source]; {
		case v == nil:
			return operand{"global", realName(source.Value)}
		case v.owner == r.function:
			return operand{"local", v.name}
		default:
			return operand{"upvalue", v.name}
		}
	case *ast.AttrGetExpr:
		if key, ok := source.Key.(*ast.StringExpr); ok {
			return operand{"field", realName(key.Value)}
		}
		return operand{"field", "?"}
	}
	return operand{}
}

// operation numbers the site of an operator whose operands have just been read.
func (r *rewriter) operation(sources ...ast.Expr) int {
	operands := make([]operand, len(sources))
	for i, source := range sources {
		operands[i] = r.describe(source)
	}
	return r.site(r.line, operands...)
}

// ownLocal is the variable that an expression names, if the function itself declared it.
func (r *rewriter) ownLocal(source ast.Expr) *variable {
	if name, ok := source.(*ast.IdentExpr); ok && r.uses[name] != nil && r.uses[name].owner == r.function {
		return r.uses[name]
	}
	return nil
}

// lateOperand leaves a local in its cell, for a helper to read after the other operands.
func (r *rewriter) lateOperand(source ast.Expr) ast.Expr {
	if v := r.ownLocal(source); v != nil {
		return r.home(v)
	}
	return r.single(source)
}

func (r *rewriter) exprs(sources []ast.Expr) []ast.Expr {
	exprs := make([]ast.Expr, len(sources))
	for i, source := range sources {
		if i < len(sources)-1 {
			exprs[i] = r.single(source)
		} else {
			exprs[i] = r.expr(source)
		}
	}
	return exprs
}

// single rewrites an expression to give one value, wherever it is put.
func (r *rewriter) single(source ast.Expr) ast.Expr {
	switch source := source.(type) {
	case *ast.FuncCallExpr:
		source.AdjustRet = true
	case *ast.Comma3Expr:
		source.AdjustRet = true
	}
	return r.expr(source)
}

func (r *rewriter) expr(source ast.Expr) ast.Expr {
	r.line = max(r.line, source.Line())
	switch source := source.(type) {
	case *ast.NumberExpr:
		n, _ := parseNumber(source.Value)
		return r.pool.number(n)
	case *ast.StringExpr:
		return &ast.StringExpr{Value: realName(source.Value)}
	case *ast.Comma3Expr:
		varargs := at(r.site(r.line), &ast.Comma3Expr{AdjustRet: source.AdjustRet})
		if source.AdjustRet {
			return varargs
		}
		return r.allValues(varargs)
	case *ast.IdentExpr:
		if v := r.uses[source]; v != nil {
			return r.variable(v)
		}
		return at(r.site(r.line), ident(realName(source.Value)))
	case *ast.AttrGetExpr:
		return r.field(source)
	case *ast.FuncCallExpr:
		return r.call(source)
	case *ast.FunctionExpr:
		return r.closure(source)
	case *ast.TableExpr:
		return r.table(source)
	case *ast.StringConcatOpExpr:
		return r.concat(source)
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(source)
	case *ast.RelationalOpExpr:
		return r.comparison(source)
	case *ast.LogicalOpExpr:
		return &ast.LogicalOpExpr{Operator: source.Operator, Lhs: r.single(source.Lhs), Rhs: r.single(source.Rhs)}
	case *ast.UnaryNotOpExpr:
		return &ast.UnaryNotOpExpr{Expr: r.single(source.Expr)}
	case *ast.UnaryLenOpExpr:
		value := r.single(source.Expr)
		return at(r.operation(source.Expr), &ast.UnaryLenOpExpr{Expr: value})
	case *ast.UnaryMinusOpExpr:
		value := r.single(source.Expr)
		if n, constant := r.pool.numberOf(value); constant {
			return r.pool.number(-n)
		}
		return at(r.operation(source.Expr), &ast.UnaryMinusOpExpr{Expr: value})
	}
	return at(0, source) // nil, true or false
}

func (r *rewriter) field(source *ast.AttrGetExpr) ast.Expr {
	if v := r.ownLocal(source.Object); v != nil && v.inCell() && !isLiteral(source.Key) {
		object, key := r.lateOperand(source.Object), r.single(source.Key)
		return r.help("__index", r.operation(source.Object), object, key)
	}
	object, key := r.single(source.Object), r.single(source.Key)
	return at(r.operation(source.Object), &ast.AttrGetExpr{Object: object, Key: key})
}

func (r *rewriter) call(source *ast.FuncCallExpr) ast.Expr {
	call := &ast.FuncCallExpr{Method: realName(source.Method), AdjustRet: source.AdjustRet}
	if source.Func != nil {
		call.Func = r.single(source.Func)
		call.SetLine(r.site(r.line, operand{}, r.describe(source.Func)))
	} else {
		call.Receiver = r.single(source.Receiver)
		call.SetLine(r.site(r.line, r.describe(source.Receiver), operand{"method", call.Method}))
	}
	call.Args = r.exprs(source.Args)
	return call
}

func (r *rewriter) closure(source *ast.FunctionExpr) ast.Expr {
	proto := r.prototype(source)
	homes := map[string]ast.Expr{}
	for _, v := range r.functions[source].upvalues {
		homes[v.register] = r.home(v)
	}
	var upvalues []ast.Expr
	for _, register := range proto.DbgUpvalues {
		upvalues = append(upvalues, homes[register])
	}
	return r.construct("function "+strconv.Itoa(len(r.constructors))+" ", closure(proto), r.site(r.line), upvalues)
}

func (r *rewriter) table(source *ast.TableExpr) ast.Expr {
	var shape []byte
	var values []ast.Expr
	for i, field := range source.Fields {
		switch {
		case field.Key != nil:
			shape, values = append(shape, keyedField), append(values, r.single(field.Key), r.single(field.Value))
		case i == len(source.Fields)-1 && isOpen(field.Value):
			shape, values = append(shape, restField), append(values, r.expr(field.Value))
		default:
			shape, values = append(shape, itemField), append(values, r.single(field.Value))
		}
	}
	return r.construct(string(shape), tableOf(string(shape)), r.site(r.line), values)
}

func (r *rewriter) concat(source *ast.StringConcatOpExpr) ast.Expr {
	sources := []ast.Expr{source}
	for link, more := source, true; more; link, more = link.Rhs.(*ast.StringConcatOpExpr) {
		sources = append(sources[:len(sources)-1], link.Lhs, link.Rhs)
	}
	values := make([]ast.Expr, len(sources))
	for i, source := range sources {
		values[i] = r.single(source)
	}
	return r.construct("..", concat, r.operation(sources...), values)
}

// machineMayAdd tells whether a sum or difference can be left to the machine, which
// turns -0 into 0. A very long one has to be, as a helper takes a register for each term.
func machineMayAdd(source *ast.ArithmeticOpExpr) bool {
	const longSum = 30
	if source.Operator != "+" && source.Operator != "-" {
		return false
	}
	terms := 1
	for sum, more := source, true; more && terms < longSum; sum, more = sum.Lhs.(*ast.ArithmeticOpExpr) {
		terms++
	}
	literal, isNumber := source.Rhs.(*ast.NumberExpr)
	return terms == longSum || isNumber && literal.Value != "0"
}

func (r *rewriter) arithmetic(source *ast.ArithmeticOpExpr) ast.Expr {
	operator := arithmetics[source.Operator]
	if !machineMayAdd(source) {
		left, right := r.lateOperand(source.Lhs), r.single(source.Rhs)
		return r.help(operator.event, r.operation(source.Lhs, source.Rhs), left, right)
	}
	left, right := r.single(source.Lhs), r.single(source.Rhs)
	x, leftConstant := r.pool.numberOf(left)
	y, rightConstant := r.pool.numberOf(right)
	if leftConstant && rightConstant { // or the compiler would fold their indexes
		return r.pool.number(operator.apply(&r.state.meter, x, y))
	}
	return at(r.operation(source.Lhs, source.Rhs), &ast.ArithmeticOpExpr{Operator: source.Operator, Lhs: left, Rhs: right})
}

func (r *rewriter) comparison(source *ast.RelationalOpExpr) ast.Expr {
	if (source.Operator == "==" || source.Operator == "~=") && (isLiteral(source.Lhs) || isLiteral(source.Rhs)) {
		return &ast.RelationalOpExpr{Operator: source.Operator, Lhs: r.single(source.Lhs), Rhs: r.single(source.Rhs)}
	}
	left, right := r.lateOperand(source.Lhs), r.single(source.Rhs)
	return r.help(source.Operator, r.site(r.line), left, right)
}
