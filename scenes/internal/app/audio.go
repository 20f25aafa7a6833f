package app

import "linklings/assets/music"

// Audio opens a piece or an effect. One that cannot be played is logged, and silent.
func (l *localised) Audio(name string) music.Stream {
	file, ok := l.content.Music(name)
	if !ok {
		return nil
	}
	data, err := file.Read()
	var stream music.Stream
	if err == nil {
		stream, err = music.Open(file.Path, data)
	}
	if err != nil {
		l.app.Log.Warn("cannot play", "file", file.Path, "error", err)
	}
	return stream
}
