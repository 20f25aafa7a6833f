package referee

import (
	"bytes"
	"encoding/json"
	"strconv"

	"linklings/battle"
	"linklings/online/protocol"
)

// line writes JSON by hand. Steps are nearly all that a relay sends, and
// reflection over their many unset fields was an eighth of its work.
type line []byte

// stepLine is wire.Encode for a live step, and a test holds the two together.
func stepLine(m *protocol.BattleStep) []byte {
	l := append(make(line, 0, 4<<10), `{"type":"battle_step"`...)
	l = l.text("match", m.Match).count("from", int64(m.From)).count("step", int64(m.Step))
	if len(m.Events) > 0 {
		l = append(l.key("events"), '[')
		for i := range m.Events {
			l = l.comma().event(&m.Events[i])
		}
		l = append(l, ']')
	}
	l = l.key("view").view(&m.View)
	if len(m.Options) > 0 {
		l = append(l.key("options"), '[')
		for _, choice := range m.Options {
			l = l.comma().quoted(choice.String())
		}
		l = append(l, ']')
	}
	if m.Clock != (protocol.Clock{}) {
		l = l.key("clock").clock(&m.Clock)
	}
	return bytes.Clone(append(l, '}'))
}

func (l line) event(e *battle.Event) line {
	l = append(l, '{').text("kind", string(e.Kind)).text("line", e.Line).number("side", e.Side).number("slot", e.Slot)
	if e.Who != nil {
		l = seldom(l.key("who"), e.Who)
	}
	if len(e.Party) > 0 {
		l = seldom(l.key("party"), e.Party)
	}
	l = l.text("move", e.Move).text("type", e.Type).text("item", e.Item).number("amount", e.Amount).number("hp", e.HP)
	l = l.number("effectiveness", e.Effectiveness).flag("critical", e.Critical).flag("decoy", e.Decoy)
	l = l.text("status", string(e.Status)).text("stat", e.Stat).stages("stages", e.Stages)
	return append(l.text("place", e.Place).text("weather", e.Weather).text("result", string(e.Result)), '}')
}

func (l line) view(u *battle.Update) line {
	l = append(l, '{').flag("all", u.Whole).text("rules", u.Ruleset).number("t", u.Turn).flag("r", u.Replacing)
	l = append(l.text("w", u.Weather).number("wt", u.WeatherTurns).key("s"), '[')
	return append(l.side(&u.Sides[0]).comma().side(&u.Sides[1]), "]}"...)
}

func (l line) side(s *battle.SideUpdate) line {
	l = append(l, '{').flag("part", s.Partial).number("a", s.Active)
	if len(s.Members) > 0 {
		l = append(l.key("m"), '[')
		for i := range s.Members {
			l = l.comma().member(&s.Members[i])
		}
		l = append(l, ']')
	}
	l = l.stages("g", s.Stages)
	if len(s.Conditions) > 0 {
		l = seldom(l.key("c"), s.Conditions)
	}
	if s.Streaks != (battle.Streaks{}) {
		l = seldom(l.key("k"), s.Streaks)
	}
	return append(l, '}')
}

func (l line) member(m *battle.MemberUpdate) line {
	l = append(l, '{').number("i", m.Slot).number("h", m.HP).text("st", string(m.Status)).number("z", m.Sleep).flag("rest", m.Rested)
	if len(m.PP) > 0 {
		l = append(l.key("pp"), '[')
		for _, pp := range m.PP {
			l = strconv.AppendInt(l.comma(), int64(pp), 10)
		}
		l = append(l, ']')
	}
	if m.Sheet != nil {
		l = seldom(l.key("d"), m.Sheet)
	}
	return append(l, '}')
}

func (l line) stages(key string, s battle.Stages) line {
	if s == (battle.Stages{}) {
		return l
	}
	l = append(l.key(key), '{').number("atk", s.Atk).number("def", s.Def).number("spe", s.Spe).number("spc", s.Spc)
	return append(l.number("spa", s.Spa).number("spd", s.Spd).number("acc", s.Acc).number("eva", s.Eva), '}')
}

func (l line) clock(c *protocol.Clock) line {
	l = append(append(l, '{').count("at", int64(c.At)).key("sides"), '[')
	for _, s := range c.Sides {
		l = append(l.comma(), '{').count("stepMs", int64(s.StepMS)).count("reserveMs", int64(s.ReserveMS))
		l = append(l.flag("running", s.Running).flag("away", s.Away), '}')
	}
	l = append(l, ']')
	if c.Ends != 0 {
		l = l.count("ends", int64(c.Ends))
	}
	return append(l.flag("held", c.Held), '}')
}

func (l line) comma() line {
	if last := l[len(l)-1]; last == '{' || last == '[' {
		return l
	}
	return append(l, ',')
}

func (l line) key(name string) line { return append(append(append(l.comma(), '"'), name...), `":`...) }

func (l line) count(key string, n int64) line { return strconv.AppendInt(l.key(key), n, 10) }

// number, text and flag leave out a zero value.
func (l line) number(key string, n int) line {
	if n == 0 {
		return l
	}
	return l.count(key, int64(n))
}

func (l line) text(key, value string) line {
	if value == "" {
		return l
	}
	return l.key(key).quoted(value)
}

func (l line) flag(key string, set bool) line {
	if !set {
		return l
	}
	return append(l.key(key), "true"...)
}

func (l line) quoted(value string) line {
	for i := range len(value) {
		if c := value[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return seldom(l, value)
		}
	}
	return append(append(append(l, '"'), value...), '"')
}

// seldom writes a part that few steps have.
func seldom[T any](l line, part T) line {
	text, _ := json.Marshal(part) // plain data
	return append(l, text...)
}
