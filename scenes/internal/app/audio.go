package app

import "linklings/assets/music"

// Audio opens a piece or an effect. One that cannot be played is logged, and silent.
func (d *dressed) Audio(name string) music.Stream {
	file, ok := d.content.Music(name)
	if !ok {
		return nil
	}
	data, err := file.Read()
	var stream music.Stream
	if err == nil {
		stream, err = music.Open(file.Path, data)
	}
	if err != nil {
		d.app.Log.Warn("cannot play", "file", file.Path, "error", err)
	}
	return stream
}
