package saves

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"linklings/battle"
)

func replayFormat() format { return format{name: "replay", version: battle.ReplayFormat} }

// EncodeReplay returns the bytes of a replay file, which is gzipped.
func EncodeReplay(replay battle.Replay) ([]byte, error) {
	line, err := replayFormat().encode(replay)
	if err != nil {
		return nil, err
	}
	if len(line) > maxFileSize {
		return nil, overLimit("replay", maxFileSize)
	}
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, err = packer.Write(line)
	if err = errors.Join(err, packer.Close()); err != nil {
		return nil, fmt.Errorf("pack the replay: %w", err)
	}
	return file.Bytes(), nil
}

// DecodeReplay reads a replay file; name is for errors.
func DecodeReplay(name string, file io.Reader) (battle.Replay, error) {
	var replay battle.Replay
	unpacker, err := gzip.NewReader(file)
	if err != nil {
		return replay, &Error{Damaged, name, errors.New("it is no replay file")}
	}
	line, err := readBounded(name, unpacker)
	if errors.Is(err, Unreadable) {
		err = &Error{Damaged, name, errors.Unwrap(err)}
	}
	if err != nil {
		return replay, err
	}
	if err := replayFormat().decode(name, line, &replay); err != nil {
		return battle.Replay{}, err
	}
	if err := checkReplay(&replay); err != nil {
		return battle.Replay{}, &Error{Damaged, name, err}
	}
	return replay, nil
}

// AddReplay keeps a replay, once however often it is added, and returns its ID.
func (s *Store) AddReplay(replay battle.Replay) (string, error) {
	if err := checkReplay(&replay); err != nil { // it could not be read again
		return "", &Error{Damaged, "replay", err}
	}
	// The players and the relay each date and name a battle in their own way.
	identity, err := replayFormat().encode(battle.Replay{
		Match: replay.Match, Teams: replay.Teams, Seed: replay.Seed, Steps: replay.Steps, Result: replay.Result,
	})
	if err != nil {
		return "", err
	}
	mark := "-" + checksum(identity)[:16]
	kept, err := s.Replays()
	if err != nil {
		return "", err
	}
	if replay.Played <= 0 {
		replay.Played = time.Now().Unix()
	}
	id := fmt.Sprintf("%012d%s", replay.Played, mark)
	if i := slices.IndexFunc(kept, func(id string) bool { return strings.HasSuffix(id, mark) }); i >= 0 {
		id = kept[i]
		if _, err := s.Replay(id); !broken(err) {
			return id, nil
		}
	}
	file, err := EncodeReplay(replay)
	if err != nil {
		return "", err
	}
	return id, replaceFile(s.replayPath(id), file)
}

func (s *Store) replayPath(id string) string { return s.path("replays", id+ReplayExtension) }

// Replays lists the IDs of the replays, latest battle first. It opens none.
func (s *Store) Replays() ([]string, error) {
	names, err := listFolder(s.path("replays"))
	var ids []string
	for _, name := range slices.Backward(names) {
		if id, ok := strings.CutSuffix(name, ReplayExtension); ok {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// Replay reads a kept replay.
func (s *Store) Replay(id string) (battle.Replay, error) {
	file, err := readFile(s.replayPath(id))
	if err != nil {
		return battle.Replay{}, err
	}
	return DecodeReplay(s.replayPath(id), bytes.NewReader(file))
}

// DeleteReplay removes a kept replay.
func (s *Store) DeleteReplay(id string) error { return replayFormat().remove(s.replayPath(id)) }
