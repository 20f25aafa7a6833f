package fight

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
)

// conclude shows the closing words, and goes on by itself in case a next match is waiting.
func (s *scene) conclude(f *game.Frame) {
	const linger = 8 * 60
	s.ended++
	if s.news.Closing == nil {
		s.leave(f)
		return
	}
	if s.ended == 1 {
		f.ResetFocus() // or it passes from MENU to whatever lies there now
	}
	if s.news.Result == battle.WinFor(s.Side) && !s.Watching {
		f.Music("victory")
	}
	buttons, words := game.CutRight(mainBar, 65)
	speak(f, words, s.news.Closing(f))
	buttons = game.Rect(buttons.Min.X+1, 138, 64, 41)
	rows := 1
	if s.Review != nil && s.news.Result != battle.Undecided && s.show.tableau.Turn > 0 {
		rows = 2
	}
	goOn := f.Button(game.Cell(buttons, 1, rows, 1, 0), f.T("fight.continue"), true)
	s.tool(f, 0)
	review := rows == 2 && f.Button(game.Cell(buttons, 1, rows, 1, 1), f.T("review.title"), true)
	s.tool(f, 1)
	if goOn || review || s.ended >= linger && !f.Covered() {
		s.leave(f)
	}
	if review { // with the battle gone, whatever calls the player to the next one reaches them
		s.Review(f)
	}
}

// closingWords say how a link battle ended.
func (s *scene) closingWords(f *game.Frame, result battle.Result, how, part string) string {
	winner, decided := result.Winner()
	var text string
	switch {
	case link.Ending(how).MayGoOn():
		return f.T("fight.how", "how", how)
	case result == battle.Draw:
		text = f.T("fight.verdict.draw")
	case !decided:
		text = f.T("fight.verdict.none")
	case s.Watching || winner != s.Side:
		text = f.T("fight.verdict.won_by", "trainer", s.Names[winner])
	default:
		text = f.T("fight.verdict.won")
	}
	return text + " " + f.T("fight.how", "how", how) + splitPart(f, part)
}

func splitPart(f *game.Frame, part string) string {
	if part == "" {
		return ""
	}
	return " " + f.T("fight.split", "part", part)
}
