package music

import (
	"path"
	"strings"

	"linklings/assets/music/internal/vorbis"
)

// Open starts the contents of a music file: a recording if its name ends in
// .ogg, and else a score.
func Open(name string, data []byte) (Stream, error) {
	if strings.EqualFold(path.Ext(name), ".ogg") {
		decoder, err := vorbis.Open(data)
		if err != nil {
			return nil, err
		}
		return &Recording{decoder: decoder, between: 2}, nil
	}
	score, err := parse(string(data))
	if err != nil {
		return nil, err
	}
	return score.start(), nil
}
