package link

import (
	"slices"
	"sync"

	"linklings/battle"
)

// NewReferee is NewFollower for a relay. It neither keeps events nor gives them
// from Feed, since they would be most of a relay's memory and garbage.
func NewReferee(setup Setup) (*Follower, error) {
	f, err := NewFollower(setup)
	if err == nil {
		f.referee, f.replay.Opening = true, nil
	}
	return f, err
}

// stepRoom is enough for the events of nearly any step.
const stepRoom = 32

// eventRooms hold a referee's events for as long as it takes to count or store them.
var eventRooms = sync.Pool{New: func() any { return new([]battle.Event) }}

func borrowRoom(events int) *[]battle.Event {
	room := eventRooms.Get().(*[]battle.Event)
	*room = slices.Grow((*room)[:0], events)[:events]
	return room
}

// LendReplay is Replay for a caller that keeps none of its events.
func (f *Follower) LendReplay(use func(battle.Replay)) {
	room := borrowRoom(f.told)
	defer eventRooms.Put(room)
	use(f.retell(*room))
}

// retell plays the log again for the whole replay. All of it has been
// played once, so nothing here can fail.
func (f *Follower) retell(room []battle.Event) battle.Replay {
	replay := f.replay
	b, opening, _ := f.open()
	replay.Opening, replay.Steps = opening, slices.Grow([]battle.ReplayStep(nil), len(f.log))
	for _, secrets := range f.log {
		events, _ := advance(&b, secrets, room)
		room = room[min(len(events), len(room)):]
		replay.Steps = append(replay.Steps, replayStep(secrets, b.Hash(), slices.Clip(events)))
	}
	return replay
}
