package records

import (
	"image"
	"slices"
	"strconv"

	"linklings/game"
)

// drawGraph plots ratings from left to right, with their range beside them.
func drawGraph(f *game.Frame, r image.Rectangle, ratings []int) {
	if len(ratings) < 2 {
		return
	}
	f.Fill(r, game.Sea0)
	low, high := slices.Min(ratings), slices.Max(ratings)
	scale, plot := game.CutRight(r.Inset(3), f.Width("0000")+4)
	top, _ := game.CutTop(scale, 9)
	bottom, _ := game.CutBottom(scale, 9)
	f.TextIn(top, game.AlignRight, game.Snow2, strconv.Itoa(high))
	f.TextIn(bottom, game.AlignRight, game.Snow2, strconv.Itoa(low))
	if plot.Dx() < 2 {
		return
	}
	heightAt := func(x int) int {
		along := float64(x*(len(ratings)-1)) / float64(plot.Dx()-1)
		i := min(int(along), len(ratings)-2)
		rating := float64(ratings[i]) + float64(ratings[i+1]-ratings[i])*(along-float64(i))
		return plot.Max.Y - 2 - int((rating-float64(low))*float64(plot.Dy()-3)/float64(max(high-low, 1)))
	}
	before := heightAt(0)
	for x := range plot.Dx() {
		y := heightAt(x)
		f.Fill(image.Rect(plot.Min.X+x, y, plot.Min.X+x+1, plot.Max.Y), game.Sea1)
		f.Fill(image.Rect(plot.Min.X+x, min(y, before), plot.Min.X+x+1, max(y, before)+1), game.Gold3)
		before = y
	}
}
