package link

import (
	"slices"
	"sync"

	"linklings/battle"
)

// NewReferee is NewFollower for a reader whose own hash is the truth: a side
// that alone differs from it loses. It neither keeps events nor gives them from
// Feed, since they would be most of a relay's memory and garbage.
func NewReferee(setup Setup) (*Follower, error) {
	f, err := NewFollower(setup)
	if err == nil {
		f.referee, f.replay.Opening = true, nil
	}
	return f, err
}

// eventRoom is where a referee's events go to be counted.
type eventRoom [32]battle.Event

var eventRooms = sync.Pool{New: func() any { return new(eventRoom) }}

// retell plays a referee's log again for the whole replay. All of it has been
// played once, so nothing here can fail.
func (f *Follower) retell() battle.Replay {
	replay := f.replay
	b, opening, _ := f.open()
	replay.Opening, replay.Steps = opening, slices.Grow(replay.Steps, len(f.log))
	room := make([]battle.Event, f.told)
	for _, secrets := range f.log {
		events, _ := advance(&b, secrets, room)
		room = room[min(len(events), len(room)):]
		replay.Steps = append(replay.Steps, replayStep(secrets, b.Hash(), slices.Clip(events)))
	}
	return replay
}
