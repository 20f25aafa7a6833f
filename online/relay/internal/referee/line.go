package referee

import (
	"bytes"
	"encoding/json"
	"strconv"
	"sync"

	"linklings/battle"
	"linklings/online/protocol"
)

// line writes JSON by hand. Steps are nearly all that a relay sends, and
// reflection over their many unset fields was an eighth of its work.
type line []byte

// texts hold JSON for as long as it takes to send or compress it.
var texts = sync.Pool{New: func() any { return new(line) }}

// stepJSON appends what wire.Encode gives for a live step, and a test holds the two together.
func stepJSON(l line, m *protocol.BattleStep) line {
	l = append(l, `{"type":"battle_step"`...)
	l = l.text("match", m.Match).count("from", int64(m.From)).count("step", int64(m.Step))
	l = l.events(m.Events).key("view").view(&m.View)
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
	return append(l, '}')
}

// replayJSON appends what json.Marshal would write, but with the steps last.
func replayJSON(l line, replay *battle.Replay) line {
	l = seldom(l, struct {
		*battle.Replay
		Steps []battle.ReplayStep `json:"steps,omitempty"`
	}{Replay: replay})
	l = append(l[:len(l)-1].key("steps"), '[')
	for i := range replay.Steps {
		s := &replay.Steps[i]
		l = append(l.comma(), '{').texts("choices", []string{s.Choices[0].String(), s.Choices[1].String()}).texts("nonces", s.Nonces[:])
		l = append(l.key("hash"), '{').text("actives", s.Hash.Actives).text("volatile", s.Hash.Volatile).text("bench", s.Hash.Bench)
		l = append(append(l, '}').events(s.Events), '}')
	}
	return append(l, "]}"...)
}

func (l line) events(events []battle.Event) line {
	if len(events) == 0 {
		return l
	}
	l = append(l.key("events"), '[')
	for i := range events {
		l = l.comma().event(&events[i])
	}
	return append(l, ']')
}

func (l line) event(e *battle.Event) line {
	l = append(l, '{').text("kind", string(e.Kind)).text("line", e.Line).number("side", e.Side).number("slot", e.Slot)
	if e.Who != nil {
		l = l.key("who").portrait(e.Who)
	}
	if len(e.Party) > 0 {
		l = seldom(l.key("party"), e.Party)
	}
	l = l.text("move", e.Move).text("type", e.Type).text("item", e.Item).text("condition", e.Condition).number("amount", e.Amount).number("hp", e.HP)
	l = l.number("effectiveness", e.Effectiveness).flag("critical", e.Critical).flag("decoy", e.Decoy)
	l = l.text("status", string(e.Status)).text("stat", e.Stat).stages("stages", e.Stages)
	return append(l.text("place", e.Place).text("weather", e.Weather).text("result", string(e.Result)), '}')
}

func (l line) view(u *battle.Update) line {
	l = append(l, '{').flag("all", u.Whole).text("rules", u.Ruleset).number("t", u.Turn).flag("r", u.Replacing)
	l = append(l.text("w", u.Weather).number("wt", u.WeatherTurns).conditions("f", u.Field).key("s"), '[')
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
	l = l.stages("g", s.Stages).conditions("c", s.Conditions).conditions("l", s.Lasting)
	if s.Streaks != (battle.Streaks{}) {
		l = seldom(l.key("k"), s.Streaks)
	}
	return append(l, '}')
}

func (l line) conditions(key string, list []battle.ConditionUpdate) line {
	if len(list) == 0 {
		return l
	}
	l = append(l.key(key), '[')
	for _, c := range list {
		l = append(l.comma(), '{').key("id").quoted(c.Name)
		l = append(l.number("n", c.Count).text("mv", c.Move), '}')
	}
	return append(l, ']')
}

func (l line) member(m *battle.MemberUpdate) line {
	l = append(l, '{').number("i", m.Slot).number("h", m.HP).text("st", string(m.Status)).number("z", m.Sleep).flag("rest", m.Rested)
	l = l.numbers("pp", m.PP)
	if m.Sheet != nil {
		l = l.key("d").sheet(m.Sheet)
	}
	return append(l, '}')
}

func (l line) sheet(s *battle.SheetUpdate) line {
	l = append(l, '{').flag("u", s.Unseen).text("sp", s.Species).text("nick", s.Nickname).number("lv", s.Level)
	l = l.text("sex", string(s.Gender)).flag("shiny", s.Shiny).texts("ty", s.Types).texts("mv", s.Moves)
	l = l.text("it", s.Item).flag("its", s.ItemShown).numbers("mpp", s.MaxPP).stats("x", s.Stats).stats("cx", s.Current)
	if d := s.DVs; d != (battle.DVs{}) {
		l = append(l.key("dv"), '{').count("atk", int64(d.Atk)).count("def", int64(d.Def))
		l = append(l.count("spe", int64(d.Spe)).count("spc", int64(d.Spc)), '}')
	}
	return append(l.number("fr", s.Friendship), '}')
}

func (l line) stats(key string, s battle.Stats) line {
	if s == (battle.Stats{}) {
		return l
	}
	l = append(l.key(key), '{').count("hp", int64(s.HP)).count("atk", int64(s.Atk)).count("def", int64(s.Def)).count("spe", int64(s.Spe))
	return append(l.number("spc", s.Spc).number("spa", s.Spa).number("spd", s.Spd), '}')
}

func (l line) portrait(p *battle.Portrait) line {
	l = append(l, '{').key("species").quoted(p.Species).text("nickname", p.Nickname)
	l = l.count("level", int64(p.Level)).count("hp", int64(p.HP)).count("maxHp", int64(p.MaxHP))
	l = l.text("status", string(p.Status)).text("gender", string(p.Gender)).flag("shiny", p.Shiny)
	return append(l.number("progress", p.Progress).flag("percent", p.Percent).flag("unseen", p.Unseen), '}')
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

// number, text, flag and the lists leave out a zero value.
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

func (l line) numbers(key string, list []int) line {
	if len(list) == 0 {
		return l
	}
	l = append(l.key(key), '[')
	for _, n := range list {
		l = strconv.AppendInt(l.comma(), int64(n), 10)
	}
	return append(l, ']')
}

func (l line) texts(key string, list []string) line {
	if len(list) == 0 {
		return l
	}
	l = append(l.key(key), '[')
	for _, value := range list {
		l = l.comma().quoted(value)
	}
	return append(l, ']')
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
	out := bytes.NewBuffer(l)
	_ = json.NewEncoder(out).Encode(part) // plain data
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
