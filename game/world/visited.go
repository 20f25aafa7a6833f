package world

// visited holds the cells that a search has been to. A search may cross every
// map, and mostly asks about the one that it asked about last.
type visited struct {
	byArea map[*area][]bool
	area   *area
	cells  []bool // of area
}

// at gives the mark of a cell, to read or to set.
func (v *visited) at(f mapCell) *bool {
	if f.area != v.area {
		if v.byArea == nil {
			v.byArea = map[*area][]bool{}
		}
		if v.byArea[f.area] == nil {
			v.byArea[f.area] = make([]bool, len(f.area.cells))
		}
		v.area, v.cells = f.area, v.byArea[f.area]
	}
	return &v.cells[f.area.index(f.cell)]
}
