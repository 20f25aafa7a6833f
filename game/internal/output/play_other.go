//go:build !linux && !js

package output

import (
	"context"

	"github.com/ebitengine/oto/v3"

	"linklings/assets/music"
)

// Play plays a source until ctx ends. With no device it waits for one, and
// reads nothing.
//
// oto follows a change of device by itself, but only from a device that it has
// opened, and it gives up on a long gap unless it is suspended meanwhile.
func Play(ctx context.Context, source Source) {
	for !hasDevice() {
		if !pause(ctx) {
			return
		}
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: music.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency / 2, ApplicationName: applicationName,
	})
	if err != nil {
		return
	}
	<-ready
	player := device.NewPlayer(reader(source))
	player.SetBufferSize(latencyBytes)
	player.Play()
	defer player.Pause()
	for suspended := false; err == nil && pause(ctx); {
		switch present := hasDevice(); {
		case present && suspended:
			suspended, err = false, device.Resume()
		case !present && !suspended:
			suspended, err = true, device.Suspend()
		}
	}
}

type reader Source

func (r reader) Read(buffer []byte) (int, error) {
	frames := buffer[:len(buffer)/FrameBytes*FrameBytes]
	r(frames)
	return len(frames), nil
}
