package world

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

const testTower = `
[towers.top]
keeper = "kay"
contenders = {kay = {look = "kid"}, ann = {look = "kid"}, bo = {look = "kid"}, cy = {look = "kid"}}
`

func inTower(t *testing.T) (*session, *Climb) {
	s := play(t, testTower+mapOf("a", "S."))
	s.script("gift cub 5; give tonic 3")
	return s, s.Climb("top", s.rules.Dealer(nil))
}

// reloaded is the visit that follows storing the game and opening it again.
func reloaded(t *testing.T, s *session) *Climb {
	text, err := json.Marshal(s.state.Clone())
	must(t, err)
	var state State
	must(t, json.Unmarshal(text, &state))
	must(t, state.Towers.Check())
	g, err := s.Play(&state, Setup{Seed: 99})
	must(t, err)
	return g.Climb("top", s.rules.Dealer(nil))
}

func TestATowersBattlesCountAndCostNothing(t *testing.T) {
	s, climb := inTower(t)
	before := s.state.Clone()
	won, lost := 0, 0
	for range 8 {
		if climb.Streak() == nil {
			climb.Begin(false)
		}
		wins := climb.Streak().Wins
		e, err := climb.Battle()
		must(t, err)
		if e.Use("tonic", 0) == nil {
			t.Fatal("the bag was used")
		}
		for !e.Over() {
			options := e.Options()
			must(t, e.Choose(options[0]))
		}
		climb.Finish(e)
		switch streak := climb.Streak(); {
		case e.Won() && streak.Wins == wins+1 && !streak.InBattle && slices.Contains(streak.Team, "cub"):
			won++
		case !e.Won() && streak == nil:
			lost++
		default:
			t.Fatalf("won %v from %d wins, and the streak is %+v", e.Won(), wins, streak)
		}
	}
	if won == 0 || lost == 0 {
		t.Fatalf("%d won and %d lost", won, lost)
	}
	s.wantHolds("streak:top")
	if now := s.state; !reflect.DeepEqual(now.Party, before.Party) || now.Money != before.Money || now.Bag["tonic"] != 3 {
		t.Errorf("the player has changed: %+v", now)
	}
}

func TestAPausedStreakGoesOnAsItWasButOneLeftInBattleEnds(t *testing.T) {
	s, climb := inTower(t)
	climb.Begin(true)
	climb.Streak().Wins = 4
	again := reloaded(t, s)
	if again.Forfeited != nil || again.Next() != climb.Next() || !reflect.DeepEqual(again.Team(), climb.Team()) {
		t.Fatalf("after a pause the streak is %+v", again.Streak())
	}
	e, err := climb.Battle()
	must(t, err)
	again = reloaded(t, s)
	board := again.game.state.Towers["top"].Board(true)
	if again.Forfeited == nil || again.Streak() != nil || len(board) != 1 || board[0].Wins != 4 {
		t.Fatalf("after walking out the streak is %+v, and the board %+v", again.Streak(), board)
	}
	if climb.Finish(e); reloaded(t, s).Streak() == nil {
		t.Error("a battle that was never shown ends the streak")
	}
}

func TestContendersTakeTurnsAndGrowStronger(t *testing.T) {
	_, climb := inTower(t)
	climb.Begin(true)
	var contenders []string
	var strengths []battle.Strength
	for wins := range 3 * KeeperEvery {
		climb.Streak().Wins = wins
		next := climb.Next()
		if seventh := wins%KeeperEvery == KeeperEvery-1; seventh != (next.Contender == "kay") || seventh && next.Strength != battle.Master {
			t.Errorf("after %d wins comes %+v", wins, next)
		} else if !seventh {
			contenders, strengths = append(contenders, next.Contender), append(strengths, next.Strength)
		}
	}
	if len(slices.Compact(slices.Clone(contenders))) != len(contenders) {
		t.Errorf("a contender comes twice running: %v", contenders)
	}
	if steps := slices.Compact(strengths); !slices.Equal(steps, []battle.Strength{battle.Novice, battle.Skilled, battle.Master}) {
		t.Errorf("their strength goes %v", steps)
	}
}

func TestAnOwnTeamIsEvenedAndFilledUp(t *testing.T) {
	s, climb := inTower(t)
	s.script("gift bear 100")
	climb.Begin(false)
	team := climb.Team()
	if len(team) != 2 || team[0].Level != battle.MaxLevel || team[1].Level < battle.UsualDealtLevel || team[1].Level > 90 {
		t.Errorf("a young cub and an old bear enter as %+v", team)
	}
	s.state.Party = s.state.Party[:1]
	if team = climb.Team(); len(team) != 2 || team[1].Species != "bear" {
		t.Errorf("a cub alone enters as %+v", team)
	}
}

func TestTheBoardKeepsTheBestOfEachKind(t *testing.T) {
	s, climb := inTower(t)
	for i, wins := range []int{2, 9, 0, 5, 5, 1, 3} {
		climb.Begin(wins == 1)
		climb.Streak().Wins, climb.Streak().Ticks = wins, int64(i)
	}
	var order []int64
	for _, streak := range slices.Concat(s.state.Towers["top"].Board(false), s.state.Towers["top"].Board(true)) {
		order = append(order, streak.Ticks)
	}
	if !slices.Equal(order, []int64{1, 3, 4, 5}) {
		t.Errorf("the board has streaks %v", order)
	}
	s.wantHolds("streak:top=9")
}

func TestBadTowersAndBossesAreRefused(t *testing.T) {
	for records, want := range map[string]string{
		"[towers.top]\nkeeper = 'kay'\ncontenders.ann.look = 'kid'":                 `there is no contender "kay"`,
		"[towers.top]\nkeeper = 'kay'\ncontenders.kay.look = 'kid'":                 "at least one more",
		"[scripts.s]\nrun = 'tower top'":                                            `there is no tower "top"`,
		"[scripts.s]\nrun = 'if streak:top; end'":                                   `there is no tower "top"`,
		"[trainers.x]\nlook = 'kid'\nteam = ['cub 2']\nboss.colour = 'red'":         "is not a colour",
		"[trainers.x]\nlook = 'kid'\nteam = ['cub 2']\nboss.emblem = 'crest.sheaf'": "needs a colour",
	} {
		if _, err := compile(t, "\n"+records+mapOf("a", "S.")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", records, err)
		}
	}
	for _, bad := range []Streaks{{Current: &Streak{Wins: -1}}, {Current: &Streak{Lead: 6}}, {Ended: make([]Streak, 7)}, {Ended: []Streak{{Team: make([]string, 7)}}}} {
		if (Towers{"top": bad}).Check() == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}
