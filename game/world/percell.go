package world

// perCell holds a value for each cell that a search comes to. A search may cross
// every map, and mostly asks about the one that it asked about last.
type perCell[T any] struct {
	byArea map[*area][]T
	area   *area
	cells  []T // of area
}

// at gives a cell's value, to read or to set.
func (p *perCell[T]) at(f mapCell) *T {
	if f.area != p.area {
		if p.byArea == nil {
			p.byArea = map[*area][]T{}
		}
		if p.byArea[f.area] == nil {
			p.byArea[f.area] = make([]T, len(f.area.cells))
		}
		p.area, p.cells = f.area, p.byArea[f.area]
	}
	return &p.cells[f.area.index(f.cell)]
}
