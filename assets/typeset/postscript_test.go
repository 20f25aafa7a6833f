//go:build !js

package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
)

func index(items ...[]byte) []byte {
	out := binary.BigEndian.AppendUint16(nil, uint16(len(items)))
	if len(items) == 0 {
		return out
	}
	out, end := append(out, 2, 0, 1), 1
	for _, item := range items {
		end += len(item)
		out = binary.BigEndian.AppendUint16(out, uint16(end))
	}
	return append(out, slices.Concat(items...)...)
}

// nestedCalls makes a CFF table in which each glyph draws calls⁸ lines, through
// eight subroutines that each call the next.
func nestedCalls(calls, glyphs int, local, grouped bool) []byte {
	const depth, topSize = 8, 40
	call := func(subroutine int) []byte {
		if local {
			return []byte{byte(32 + subroutine), 10}
		}
		return []byte{byte(32 + subroutine), 29}
	}
	var subroutines [][]byte
	for i := range depth {
		subroutines = append(subroutines, append(bytes.Repeat(call(i+1), calls), 11))
	}
	list := index(append(subroutines, []byte{140, 140, 5, 11})...)
	global := list
	if local {
		global = index()
	}
	number := func(n int) []byte { return binary.BigEndian.AppendUint32([]byte{29}, uint32(n)) }
	head := func(top []byte) []byte {
		filler := bytes.Repeat([]byte{139, 13}, topSize)[:topSize-len(top)] // UniqueID
		return slices.Concat([]byte{1, 0, 4, 2}, index([]byte("A")), index(append(filler, top...)), index(), global)
	}
	var body []byte
	add := func(part ...byte) []byte {
		body = append(body, part...)
		return number(len(head(nil)) + len(body) - len(part))
	}
	// The hint mask's one byte would end the glyph if it were read as an operator.
	glyph := slices.Concat([]byte{139, 140, 18, 19, 14, 139, 22}, call(0), []byte{14})
	top := append(add(index(slices.Repeat([][]byte{glyph}, glyphs)...)...), 17)
	private := slices.Concat(number(6), add(slices.Concat(number(6), []byte{19}, list)...), []byte{18})
	if !grouped {
		return append(head(slices.Concat(top, private, []byte{28, 0, 0, 13, 139, 12, 5})), body...)
	}
	groupOf := binary.BigEndian.AppendUint16([]byte{3, 0, 1, 0, 0, 1}, uint16(glyphs))
	top = slices.Concat([]byte{139, 139, 28, 0, 0, 12, 30, 139, 12, 5}, top, add(index(nil, private)...), []byte{12, 36}, add(groupOf...), []byte{12, 37})
	return append(head(top), body...)
}

func TestAFontThatWouldTakeForEverToDrawIsRefused(t *testing.T) {
	for _, kind := range []struct{ local, grouped bool }{{false, false}, {true, false}, {true, true}} {
		small := nestedCalls(2, 3, kind.local, kind.grouped)
		font, err := cff.Parse(small)
		if err != nil {
			t.Fatal(kind, err)
		}
		if lines, _, err := font.LoadGlyph(2); err != nil || len(lines) < 256 || checkPostScript(small) != nil {
			t.Fatalf("%+v: a sound font has %d lines (%v), or was refused", kind, len(lines), err)
		}
		for _, slow := range [][]byte{nestedCalls(50, 1, kind.local, kind.grouped), nestedCalls(3, 1000, kind.local, kind.grouped)} {
			if err := checkPostScript(slow); !errors.Is(err, errDamagedFont) {
				t.Errorf("%+v: got %v", kind, err)
			}
		}
	}
	file := opentype.WriteTTF([]opentype.Table{{Tag: opentype.MustNewTag("CFF "), Content: nestedCalls(50, 1, true, true)}})
	if _, err := ParseFont(file); err == nil || err.Error() != errDamagedFont.Error() {
		t.Errorf("got %v", err)
	}
}
