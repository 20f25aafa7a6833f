package overworld

import (
	"linklings/game"
)

func (s *Scene) inTrade(creature string) bool { return s.slot.Journal().Locked(creature) }
