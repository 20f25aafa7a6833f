// Package output plays sound on whatever device the system has, as devices and
// sound servers come and go.
package output

import (
	"context"
	"time"

	"linklings/assets/music"
)

const (
	// FrameBytes is the size of one sample for each of two channels, as little-endian float32.
	FrameBytes = 8

	applicationName = "Linklings"
	latency         = 80 * time.Millisecond
	latencyBytes    = int(latency*music.SampleRate/time.Second) * FrameBytes
	retryPause      = time.Second
)

// A Source fills a buffer with the next frames, at [music.SampleRate].
type Source func(frames []byte)

// pause waits before the next look for a device, and reports whether to take it.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(retryPause):
		return true
	}
}
