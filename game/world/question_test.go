package world

import (
	"slices"
	"testing"
)

func TestAnswersThatCannotBeUndoneAreMarked(t *testing.T) {
	const scripts = "\npay.run = 'money -100'\nquery.run = 'ask q'\nloop.run = 'say q; run loop'\n"
	for text, want := range map[string][]bool{
		"ask q; if yes; heal; say q; end":                       {false, false},
		"ask q; if yes; gift cub 2; end":                        {true, false},
		"ask q; if !yes; stop; end; fight tam":                  {true, false},
		"ask q; if !yes; set refused; end":                      {false, true},
		"ask q; take tonic":                                     {true, true},
		"ask q; if yes; run pay; end":                           {true, false},
		"run query; if yes; run pay; end":                       {true, false},
		"if money; ask q; end; if yes; give tonic; end":         {true, false},
		"ask q; if yes badges>=1; give tonic; end":              {false, false},
		"ask q; if yes; ask q; if yes; gift cub 2; end; end":    {false, false},
		"ask q; if yes; swap cub bear; end; if yes; set x; end": {false, false},
		"ask q; if yes; run loop; end":                          {false, false},
		"choose q a b c; if choice=2; warp a.start; end":        {false, true, false},
	} {
		s := play(t, "[scripts]"+scripts+mapOf("a", "S"))
		parsed, err := parseScript("a", text)
		must(t, err)
		s.run(parsed, nil)
		s.proceed()
		if got := s.Prompt().Irreversible; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestATownspersonsTradeCanBeThoughtBetterOf(t *testing.T) {
	s := play(t, mapOf("a", "S"))
	s.script("gift cub 2")
	s.answers = []int{0, 1}
	s.script("swap cub bear")
	s.wantHolds("has:cub !yes")
	s.script("swap cub bear")
	s.wantHolds("has:bear yes")
}
