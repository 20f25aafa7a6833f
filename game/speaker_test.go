package game

import "testing"

func TestMusicStartsAgainOnlyWhenAsked(t *testing.T) {
	s := &speaker{orders: make(chan order, 4)}
	requests := &soundRequests{music: cue{name: "title"}}
	for i, want := range []int{1, 1, 2, 2} {
		if i == 2 {
			requests.restart = true
		}
		s.apply(requests, Settings{})
		if len(s.orders) != want {
			t.Fatalf("%d starts after tick %d", len(s.orders), i)
		}
	}
}
