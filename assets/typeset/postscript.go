//go:build !js

package typeset

import (
	"encoding/binary"
	"slices"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// checkPostScript refuses a CFF table whose glyphs take too many steps to draw.
// Subroutines that each call the next many times would take for ever, and the
// library neither counts steps nor shows its subroutines. So they are found here,
// by Adobe's Technical Note 5176. A table that points outside itself panics.
func checkPostScript(table []byte) error {
	const headerSize, stepsPerGlyph, stepsPerByte = 4, 1 << 16, 32
	_, rest := cutIndex(table[headerSize:]) // names
	tops, rest := cutIndex(rest)
	_, rest = cutIndex(rest) // strings
	global, _ := cutIndex(rest)
	top := readDict(tops[0])
	glyphs, _ := cutIndex(table[top.operand(charStringsKey, 0):])

	groups, groupOf := []dict{top}, make([]byte, len(glyphs))
	if _, grouped := top[registryKey]; grouped {
		groups, groupOf = readGroups(table, top), readGroupOfEachGlyph(table[top.operand(fdSelectKey, 0):], len(glyphs))
	}
	var local [][][]byte
	count := 0
	for _, group := range groups {
		subroutines := localSubroutines(table, group)
		local, count = append(local, subroutines), count+len(subroutines)
		if count > len(table) {
			return errDamagedFont
		}
	}

	var machine ps.Machine
	left := stepsPerGlyph + stepsPerByte*len(table)
	for id, glyph := range glyphs {
		counter := stepCounter{limit: min(left, stepsPerGlyph)}
		_ = machine.Run(glyph, local[groupOf[id]], global, &counter) // a glyph with another fault is only blank
		if counter.steps > counter.limit {
			return errDamagedFont
		}
		left -= counter.steps
	}
	return nil
}

// cutIndex reads a list of byte strings, which the format calls an INDEX.
func cutIndex(data []byte) (items [][]byte, rest []byte) {
	count := int(binary.BigEndian.Uint16(data))
	if count == 0 {
		return nil, data[2:]
	}
	size := int(data[2])
	offsets, body := data[3:][:(count+1)*size], data[3+(count+1)*size:]
	start := 0
	for offset := range slices.Chunk(offsets[size:], size) {
		var padded [4]byte
		copy(padded[len(padded)-size:], offset)
		end := int(binary.BigEndian.Uint32(padded[:])) - 1
		items, start = append(items, body[start:end]), end
	}
	return items, body[start:]
}

// A dict holds each key's operands.
type dict map[ps.Operator][]float64

var (
	charStringsKey = ps.Operator{Operator: 17}
	privateKey     = ps.Operator{Operator: 18}
	subroutinesKey = ps.Operator{Operator: 19}
	registryKey    = ps.Operator{Operator: 30, IsEscaped: true}
	fdArrayKey     = ps.Operator{Operator: 36, IsEscaped: true}
	fdSelectKey    = ps.Operator{Operator: 37, IsEscaped: true}
)

func readDict(data []byte) dict {
	d := dict{}
	_ = new(ps.Machine).Run(data, nil, nil, d) // the library refuses a font on the same error
	return d
}

func (dict) Context() ps.Context { return ps.TopDict }

func (d dict) Apply(m *ps.Machine, key ps.Operator) error {
	d[key] = slices.Clone(m.ArgStack.Vals[:m.ArgStack.Top])
	m.ArgStack.Clear()
	return nil
}

func (d dict) operand(key ps.Operator, fromLast int) int {
	return int(d[key][len(d[key])-1-fromLast])
}

// readGroups gives the dicts of a font that sorts its glyphs into groups, as Chinese and Japanese ones do.
func readGroups(table []byte, top dict) (groups []dict) {
	const mostGroups = 256
	items, _ := cutIndex(table[top.operand(fdArrayKey, 0):])
	for _, item := range items[:min(len(items), mostGroups)] {
		groups = append(groups, readDict(item))
	}
	return groups
}

func readGroupOfEachGlyph(data []byte, glyphs int) []byte {
	const listed, inRanges, rangeSize = 0, 3, 3
	switch data[0] {
	case listed:
		return data[1:]
	case inRanges:
		groupOf, ranges := make([]byte, glyphs), data[3:]
		for range binary.BigEndian.Uint16(data[1:]) {
			inRange := groupOf[binary.BigEndian.Uint16(ranges):binary.BigEndian.Uint16(ranges[rangeSize:])]
			for i := range inRange {
				inRange[i] = ranges[2]
			}
			ranges = ranges[rangeSize:]
		}
		return groupOf
	}
	return nil
}

func localSubroutines(table []byte, group dict) [][]byte {
	if _, ok := group[privateKey]; !ok {
		return nil
	}
	from := table[group.operand(privateKey, 0):]
	private := readDict(from[:group.operand(privateKey, 1)])
	if _, ok := private[subroutinesKey]; !ok || private.operand(subroutinesKey, 0) == 0 {
		return nil
	}
	subroutines, _ := cutIndex(from[private.operand(subroutinesKey, 0):])
	return subroutines
}

// A stepCounter follows a glyph's program as the library would, and draws nothing.
type stepCounter struct {
	steps, limit int
	hints        ps.CharstringReader // their number tells how many bytes a mask takes
}

func (*stepCounter) Context() ps.Context { return ps.Type2Charstring }

func (c *stepCounter) Apply(m *ps.Machine, op ps.Operator) error {
	const (
		hstem, vstem, hstemHM, vstemHM, hintMask, counterMask = 1, 3, 18, 23, 19, 20
		callLocal, callGlobal, leave, end                     = 10, 29, 11, 14
	)
	c.steps++
	if c.steps > c.limit {
		return ps.ErrInterrupt
	}
	if !op.IsEscaped {
		switch op.Operator {
		case callLocal:
			return ps.LocalSubr(m)
		case callGlobal:
			return ps.GlobalSubr(m)
		case leave:
			return m.Return()
		case end:
			return ps.ErrInterrupt
		case hintMask, counterMask:
			c.steps += int(m.ArgStack.Top)
			c.hints.Hintmask(m)
			return nil
		case hstem, vstem, hstemHM, vstemHM:
			c.hints.Hstem(m)
		}
	}
	c.steps += int(m.ArgStack.Top)
	m.ArgStack.Clear()
	return nil
}
