package pages

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
	"linklings/saves"
)

const replayType = "application/gzip"

type replayPage struct {
	Code    string         `json:"code"`
	Date    time.Time      `json:"date"`
	Profile battle.Profile `json:"profile"`
	Sides   [2]replaySide  `json:"sides"`
	Result  battle.Result  `json:"result"`
	How     link.Ending    `json:"how"`
	// Whole is false while it has only what spectators saw.
	Whole bool `json:"whole"`
	// Tournament is there if the battle was in a public one.
	Tournament pageLink `json:"tournament,omitzero"`
	Turns      []turn   `json:"turns"`
	File       string   `json:"file"`
	Watch      string   `json:"watch"`

	Outcome string   `json:"-"`
	Terms   []string `json:"-"`
}

type pageLink struct {
	Name string `json:"name"`
	Page string `json:"page"`
}

type replaySide struct {
	Person protocol.Person `json:"player"`
	Team   []teamMember    `json:"team"`

	Won bool `json:"-"`
	// Art is the picture of the last creature that it sent in, if the relay has one.
	Art string `json:"-"`
}

func (s *Site) replay(q request) (*answer, error) {
	code := strings.ToUpper(q.name)
	record, replay, err := s.readReplay(code)
	if err != nil {
		return nil, err
	}
	if q.form == asReplayFile {
		file, err := saves.EncodeReplay(*replay)
		made := newAnswer(replayType, file)
		made.fileName, made.unlisted = code+saves.ReplayExtension, true
		return made, err
	}
	body := describeReplay(record, replay)
	if q.form == asPicture {
		made := newAnswer(pngType, preview(body.Sides[0].Art, body.Sides[1].Art))
		made.caching, made.unlisted = "private, max-age=86400", true
		return made, nil
	}
	body.Watch = "/play?replay=" + code + q.invite("")
	if !s.Browser.Present() {
		body.Watch = "/join" + q.invite("") // which says how to add it
	}
	body.Tournament, err = s.publicTournamentOf(record)
	if err != nil {
		return nil, err
	}
	return s.show(q, page{
		Template: "replay", Title: replay.Names[0] + " v " + replay.Names[1], Picture: "/r/" + code + ".png", Unlisted: true, Body: body,
		Description: fmt.Sprintf("A Linklings battle of %s. Watch it, or read how it went.", count(body.lastTurn(), "turn")),
	})
}

func (s *Site) readReplay(code string) (*venue.Record, *battle.Replay, error) {
	doc, err := s.Venues.Store.MatchDoc(code)
	if err != nil {
		return nil, nil, err
	}
	var record venue.Record
	if json.Unmarshal(doc, &record) != nil || record.Dialect != refereed.Name { // a classic log is the operator's alone
		return nil, nil, store.ErrNotFound
	}
	packed, err := s.Replay(code)
	if err != nil {
		return nil, nil, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, nil, err
	}
	var replay battle.Replay
	err = json.NewDecoder(unpacker).Decode(&replay)
	record.Code, replay.Match = code, code // release 1.0.0 put the room's code there
	return &record, &replay, err
}

func (s *Site) publicTournamentOf(fought *venue.Record) (pageLink, error) {
	t, err := s.Venues.TournamentRecord(fought.Venue)
	if errors.Is(err, store.ErrNotFound) {
		return pageLink{}, nil
	}
	if err != nil || !t.Public || t.Bracket == nil {
		return pageLink{}, err
	}
	for _, m := range t.Bracket.Matches {
		if slices.ContainsFunc(m.Games, func(b bracket.Battle) bool { return b.Replay == fought.Code }) {
			return pageLink{venueName(t.Note, t.Founder, protocol.Tournament), "/t/" + t.Code}, nil
		}
	}
	return pageLink{}, nil
}

func describeReplay(record *venue.Record, replay *battle.Replay) *replayPage {
	w := wordsOf(replay.Profile.Edition)
	story := narrate(w, replay)
	p := &replayPage{
		Code: record.Code, Date: record.Finished.UTC().Truncate(time.Second), Profile: replay.Profile, Result: replay.Result, How: record.How,
		Whole: !replay.Public(), Turns: story.turns, File: "/r/" + record.Code + "?as=" + string(asReplayFile),
		Terms: w.terms(replay.Profile, protocol.Settings{}),
	}
	for side, wins := range [2]battle.Result{battle.Side0Wins, battle.Side1Wins} {
		p.Sides[side] = replaySide{
			Person: record.Sides[side].Person, Team: story.team(side), Won: replay.Result == wins,
		}
		if art := creatureArt(story.tableau.Sides[side].Guise, ""); art != missingArt {
			p.Sides[side].Art = art
		}
	}
	p.Outcome = p.outcome(w, link.Ending(replay.How))
	return p
}

func (p *replayPage) lastTurn() int { return p.Turns[len(p.Turns)-1].Number }

func (p *replayPage) outcome(w words, how link.Ending) string {
	key, winner := "replays.undecided", ""
	if p.Result == battle.Draw {
		key = "replays.drawn"
	}
	for _, side := range p.Sides {
		if side.Won {
			key, winner = "replays.won", side.Person.Name
		}
	}
	text := w.Text(key, "name", winner, "turn", fmt.Sprint(max(p.lastTurn(), 1)))
	if why := "fight.ending." + string(how); how != link.Played && w.Has(why) {
		text += " " + w.Text(why)
	}
	return text
}
