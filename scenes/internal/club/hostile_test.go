package club

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/trade"
)

// script is a channel that delivers some lines and is then lost.
type script chan link.Arrival

func (s script) Inbox() <-chan link.Arrival { return s }
func (script) Send([]byte)                  {}

func scripted(arrivals []link.Arrival) script {
	s := make(script, len(arrivals))
	for _, arrival := range arrivals {
		s <- arrival
	}
	return s
}

// booth shows whichever scene it is handed.
type booth struct{ next game.Scene }

func (*booth) Surface() game.Surface { return game.Desk }

func (b *booth) Run(f *game.Frame) {
	if b.next != nil {
		f.Push(b.next)
		b.next = nil
	}
}

// stage is a member whose game shows scenes on demand.
type stage struct {
	member
	booth    *booth
	clearing bool
}

func newStage(t *testing.T) *stage {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	s := &stage{member: arrive(t, "Ann", edition(t, "dusk"), freePort(t), []string{"kindlet"}), booth: &booth{}}
	s.Press("← Back")
	s.See("LINK")
	inTown := true
	s.App.EveryTick(func(f *game.Frame) {
		if inTown {
			inTown = false
			f.Push(s.booth)
		} else if s.clearing {
			f.PopTo(s.booth)
		}
	})
	s.Until("the booth", func() bool { return s.Screen().Top == s.booth })
	return s
}

// show draws a scene unguarded, so that a panic fails the test.
func (s *stage) show(scene game.Scene, watch func()) {
	s.booth.next, s.clearing = scene, false
	s.Tick(2)
	watch()
	s.clearing = true
	s.Until("the booth", func() bool { return s.Screen().Top == s.booth })
}

// survivors gives a creature spoiled in every way that the wire lets through.
func survivors(t *testing.T, rules *battle.Rules) [][]byte {
	c := rules.RandomTeam(1, 1, 20)[0]
	c.ID, c.Nickname, c.Trainer, c.TrainerID, c.Status, c.Friendship, c.Built = "theirs", "Pip", "Bo", 7, battle.Burned, 9, false
	c.Item = rules.Dataset().Items[0].ID
	honest, err := json.Marshal(c)
	must(t, err)
	return slices.DeleteFunc(wiretest.Spoil(honest), func(bad []byte) bool {
		c, err := wire.Decode[battle.Creature](bad)
		return err != nil || link.CheckBounds([]battle.Creature{c}) != nil
	})
}

func TestSpoiledCreaturesAreDrawnInATrade(t *testing.T) {
	s, offered := newStage(t), 0
	for i, bad := range survivors(t, s.Content.Rules) {
		room := link.TradeConfig{Token: fmt.Sprint("room", i), Decider: "relay", Channel: scripted([]link.Arrival{
			{Side: link.Guest, Line: fmt.Appendf(nil, `{"type":"party","round":1,"mons":[%s]}`, bad)},
			{Side: link.Guest, Line: []byte(`{"type":"pick","round":1,"index":1}`)},
		})}
		room.Rules, room.Journal, room.Party = s.Content.Rules, s.Slot.Journal(), s.Slot.Save.State.Party
		sitting := link.StartTrade(room)
		s.show(trade.New(s.App, s.Seat, sitting, linkbook.Peer{Name: "{peer}"}, nil), func() {
			s.Until("an offer or a refusal", func() bool { return s.Sees("Choose yours") || s.Sees("The trade was refused") })
			if s.Sees("Choose yours") {
				sitting.Pick(1, 0)
				s.See("First trainer")
				offered++
			}
		})
	}
	if offered < 50 {
		t.Errorf("only %d were drawn", offered)
	}
}

// firstStep gives the lines of a battle's first step, or fails if its teams are refused.
func firstStep(setup link.Setup) ([]link.Arrival, error) {
	follower, err := link.NewFollower(setup)
	var lines []link.Arrival
	for i := 0; err == nil && i < 6; i++ {
		b := follower.Battle()
		options := append(b.Options(i%2), battle.Pass)
		lines = append(lines, link.Arrival{Side: i % 2, Line: follower.Speak(i%2, link.Secret{Choice: options[0]})})
		_, err = follower.Feed(i%2, lines[i].Line)
	}
	return lines, err
}

// play draws what the host makes of some lines, to the end.
func (s *stage) play(t *testing.T, setup link.Setup, lines []link.Arrival) {
	playing := scripted(lines)
	close(playing)
	match, err := link.Play(link.MatchConfig{Setup: setup, Channel: playing, Auto: battle.NewAI(battle.Novice, 1).Choose})
	must(t, err)
	<-match.Done()
	s.show(fight.Link(s.App, match, fight.LinkOptions{}), func() {
		s.Until("the end", func() bool { s.Fight(); return s.Offers("Continue") })
	})
	if match.Poll().Outcome.How == link.Bug {
		t.Fatalf("a bug with %+v", setup.Teams)
	}
}

func TestSpoiledCreaturesAndLinesAreDrawnInABattle(t *testing.T) {
	s, fought := newStage(t), map[string]bool{}
	rules := s.Content.Rules
	setup := link.Setup{Token: "m", Rules: rules, Profile: s.Content.Profile(), Names: [2]string{"Ann", "{name}\x1b"}}
	setup.Teams = [2][]battle.Creature{rules.RandomTeam(2, 1, 20), rules.RandomTeam(3, 1, 20)}
	honest, err := firstStep(setup)
	must(t, err)
	for i := link.Guest; i < len(honest); i += 2 {
		for _, bad := range wiretest.Spoil(honest[i].Line) {
			follower, _ := link.NewFollower(setup)
			lines := slices.Clone(honest)
			lines[i].Line = bad
			for _, line := range lines[:i+1] {
				_, err = follower.Feed(line.Side, line.Line)
			}
			if err == nil {
				s.play(t, setup, lines)
			}
		}
	}
	for _, bad := range survivors(t, rules) {
		c, _ := wire.Decode[battle.Creature](bad)
		setup.Teams[link.Guest] = []battle.Creature{c}
		lines, err := firstStep(setup)
		if err != nil {
			continue
		}
		// Many come out alike, as a battle heals its copies.
		follower, _ := link.NewFollower(setup)
		b := follower.Battle()
		if view := fmt.Sprint(b.View()); !fought[view] {
			fought[view] = true
			s.play(t, setup, lines)
		}
	}
	if len(fought) < 15 {
		t.Errorf("only %d were drawn", len(fought))
	}
}
