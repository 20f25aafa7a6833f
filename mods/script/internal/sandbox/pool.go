package sandbox

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A pool holds a script's numbers and helpers. The compiler sees only their
// indexes, so it cannot misread a number, and no script can name a helper.
type pool struct {
	values  []lua.LValue
	numbers map[uint64]int // by their bits, which tell 0 from -0
	helpers map[*lua.LFunction]int
}

func newPool() *pool { return &pool{numbers: map[uint64]int{}, helpers: map[*lua.LFunction]int{}} }

func pooled[K comparable](p *pool, indexes map[K]int, key K, value lua.LValue) ast.Expr {
	if _, known := indexes[key]; !known {
		indexes[key] = len(p.values)
		p.values = append(p.values, value)
	}
	return &ast.NumberExpr{Value: strconv.Itoa(indexes[key])}
}

func (p *pool) number(n float64) ast.Expr {
	return pooled(p, p.numbers, math.Float64bits(n), lua.LNumber(n))
}

func (p *pool) helper(helper *lua.LFunction) ast.Expr { return pooled(p, p.helpers, helper, helper) }

// numberOf tells whether a rewritten expression is a number.
func (p *pool) numberOf(expr ast.Expr) (float64, bool) {
	literal, ok := expr.(*ast.NumberExpr)
	if !ok {
		return 0, false
	}
	index, _ := strconv.Atoi(literal.Value)
	return float64(p.values[index].(lua.LNumber)), true
}

// substitute puts values in place of their indexes.
func (p *pool) substitute(constants []lua.LValue) {
	for i, constant := range constants {
		if index, ok := constant.(lua.LNumber); ok {
			constants[i] = p.values[int(index)]
		}
	}
}
