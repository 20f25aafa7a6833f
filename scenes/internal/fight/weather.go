package fight

import (
	"linklings/game"
	"linklings/scenes/internal/fight/internal/animator"
)

// drawSky tints the backdrop, and leaves the creatures their colours.
func (s *scene) drawSky(f *game.Frame) {
	if s.Night {
		f.Fill(fieldArea, game.Sea0.Alpha(130))
	}
	switch s.show.tableau.Weather {
	case "rain":
		f.Fill(fieldArea, game.Sea0.Alpha(80))
	case "sun":
		f.Fill(fieldArea, game.Gold3.Alpha(60))
	case "sand":
		f.Fill(fieldArea, game.Cream1.Alpha(90))
	}
}

func (s *scene) drawWeather(f *game.Frame) {
	weather := s.show.tableau.Weather
	if weather == "" || !s.app.Options.Animations {
		return
	}
	for i := range 36 {
		x, y := int((animator.Scatter(i)+1)*160), int((animator.Scatter(i+99)+1)*68)
		switch weather {
		case "rain":
			f.Fill(game.Rect(x, (y+f.Ticks()*(4+i%2))%fieldArea.Dy(), 1, 5), game.Foam4.Alpha(190))
		case "sand":
			f.Fill(game.Rect((x+f.Ticks()*(4+i%3))%fieldArea.Dx(), y, 2+i%3, 1), game.Cream3)
		case "sun":
			f.Fill(game.Rect(x, fieldArea.Dy()-(y+f.Ticks()/(3+i%3))%fieldArea.Dy(), 1+i%2, 1+i%2), game.Gold4)
		}
	}
}
