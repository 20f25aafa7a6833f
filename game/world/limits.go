package world

// MaxMapSide is in cells.
const MaxMapSide = 128

const (
	maxCells    = 400_000 // of all maps, and of the things on them
	maxLook     = 255     // bytes; each thing that wears one has a copy
	maxBranches = 200     // of "if" within "if", where "elif" counts as one
	maxProblems = 200     // that are reported
)

// exceed is fault for a record that passes a limit.
func (c *compiler) exceed(format string, args ...any) {
	before := len(c.problems)
	c.fault(format, args...)
	if len(c.problems) > before {
		c.problems[before].OverLimit = true
	}
}

// takeCells counts cells before they are laid out, and reports whether there is room.
func (c *compiler) takeCells(cells int) bool {
	if c.cells+cells > maxCells {
		c.exceed("the maps and the things on them may cover %d cells in all at most", maxCells)
		return false
	}
	c.cells += cells
	return true
}
