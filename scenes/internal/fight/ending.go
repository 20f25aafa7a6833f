package fight

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
)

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
