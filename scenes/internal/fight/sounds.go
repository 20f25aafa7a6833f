package fight

import (
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/fight/internal/sprite"
)

// sound names the effect that opens a beat.
func (b *beat) sound() string {
	switch b.Kind {
	case battle.EventEnter:
		if b.Who != nil && b.length == 0 { // an entrance has its cry in the middle
			return "cry." + b.Who.Species
		}
	case battle.EventHit:
		if b.Effectiveness > 100 || b.Critical {
			return "hit.hard"
		} else if b.Effectiveness < 100 {
			return "hit.soft"
		}
		return "hit"
	case battle.EventHurt, battle.EventStop:
		return "hit.soft"
	case battle.EventStage:
		if b.Amount < 0 {
			return "stage.down"
		}
		return "stage.up"
	case battle.EventHeal:
		return "stage.up"
	case battle.EventFaint:
		return "faint"
	case battle.EventThrow, battle.EventFlee, battle.EventLeave:
		return "throw"
	case battle.EventCaught:
		return "caught"
	case battle.EventLevel:
		return "level"
	}
	return ""
}

// beatSounds plays what falls in the middle of a beat.
func (s *scene) beatSounds(f *game.Frame) {
	b := &s.show.beat
	if b.Kind == battle.EventEnter && b.Who != nil && b.length > 0 && b.age == sprite.CryTick {
		f.Sound(f.Join("cry.", b.Who.Species))
	}
	if since := b.age - throwTicks; b.Kind == battle.EventThrow && since >= 0 && since%shakeTicks == 0 && since/shakeTicks < b.Amount {
		f.Sound("shake")
	}
}
