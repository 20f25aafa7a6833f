package overworld

func (s *Scene) inTrade(creature string) bool { return s.slot.Journal().Locked(creature) }
