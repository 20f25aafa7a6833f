package devmenu

import (
	"strconv"

	"linklings/game"
)

// A number is one that the player can step, leap or type.
type number struct {
	label                  string
	value, low, high, leap int
}

// ask shows the number in a dialog, and calls then after closing. Agreeing has the focus.
func (n number) ask(f *game.Frame, title, agree string, then func(*game.Frame, int)) {
	askNumbers(f, title, agree, []*number{&n}, func(f *game.Frame) { then(f, n.value) })
}

func askNumbers(f *game.Frame, title, agree string, numbers []*number, then func(*game.Frame)) {
	focused := false
	f.Push(game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if !focused {
			focused = true
			f.Focus(agree)
		}
		for _, n := range numbers {
			n.rows(f, c)
			c.Space(3)
		}
		if pressed := c.Buttons(agree, f.T("shell.cancel")); pressed >= 0 {
			f.Pop()
			if pressed == 0 {
				then(f)
			}
		}
	}))
}

func (n *number) rows(f *game.Frame, c *game.Column) {
	c.Number(n.label, &n.value, n.low, n.high, 1)
	leap := f.Digits(n.leap)
	switch c.Buttons(f.Join("-", leap), f.Join("+", leap), f.T("develop.type")) {
	case 0:
		n.value = max(n.value-n.leap, n.low)
	case 1:
		n.value = min(n.value+n.leap, n.high)
	case 2:
		f.Push(game.NewEntry(n.entry(f)))
	}
}

func (n *number) entry(f *game.Frame) game.Entry {
	outOfRange := f.T("develop.range", "low", f.Digits(n.low), "high", f.Digits(n.high))
	return game.Entry{
		Title: n.label, Max: 8,
		Check: func(text string) string {
			if value, err := strconv.Atoi(text); err != nil || value < n.low || value > n.high {
				return outOfRange
			}
			return ""
		},
		Done: func(_ *game.Frame, text string) { n.value, _ = strconv.Atoi(text) }, // as checked
	}
}
