package fight

import "linklings/game"

// openMenu shows what every battle offers, around the rows of its own kind.
func (s *scene) openMenu(f *game.Frame) {
	f.Push(game.Dialog(f.T("fight.menu"), func(f *game.Frame, c *game.Column) {
		if c.Button(f.T("fight.resume")) || s.news.Over && s.show.idle() {
			f.Pop()
			return
		}
		s.draw.answerRows(f, c, s)
		swap := ""
		if s.Watching {
			swap = f.T("fight.swap")
		}
		pressed := c.Buttons(f.T("fight.inspect.open"), f.T("fight.log.title"), f.T("handbook.title"), swap)
		if pressed >= 0 {
			f.Pop()
		}
		switch pressed {
		case 0:
			f.Push(s.sheetsPage(1 - s.Side))
		case 1:
			s.openLog(f)
		case 2:
			s.openHandbook(f)
		case 3:
			s.swapSides()
		}
		if s.Menu != nil {
			s.Menu(f, c)
		}
	}))
}

func (s *scene) watchForMenu(f *game.Frame) {
	if f.Pressed(game.Menu) || s.Watching && f.Pressed(game.Back) {
		s.openMenu(f)
	}
}
