package output

import (
	"context"
	"slices"
	"syscall/js"
	"time"

	"linklings/assets/music"
	"linklings/game/internal/dom"
)

const (
	// A block is short enough to be made between two frames.
	blockFrames = 2048
	blockTime   = blockFrames * time.Second / music.SampleRate
	// The lead is how many frames are queued. It grows when the page's one thread
	// has let the queue run dry, and shrinks again, as effects are late by as much.
	leastLead, mostLead = 3 * blockFrames, 12 * blockFrames
	leadShrink          = 32 // frames a block
)

// Play plays a source until ctx ends. It reads nothing until the player's first
// press, before which a browser allows no sound, nor while the page is hidden.
//
// It does without oto, whose worklet is a script from a blob, which a strict
// content security policy refuses.
func Play(ctx context.Context, source Source) {
	if js.Global().Get("AudioContext").IsUndefined() {
		return
	}
	d := &device{lead: leastLead, frames: make([]byte, blockFrames*FrameBytes), channel: make([]byte, blockFrames*FrameBytes/2)}
	dom.Listen(js.Global(), d.start, "touchend", "mousedown", "keydown")
	dom.Listen(dom.Document(), d.followVisibility, "visibilitychange")
	for ctx.Err() == nil {
		if d.context.IsUndefined() || d.context.Get("state").String() != "running" {
			time.Sleep(4 * blockTime)
			continue
		}
		time.Sleep(d.queue(source))
	}
}

type device struct {
	context         js.Value // undefined until the first press
	bytes, samples  js.Value // two views of one channel's block
	next, lead      int      // in frames, by the context's clock
	frames, channel []byte
}

// start runs within a press, as Safari demands, and again on each, since a phone call suspends the sound.
func (d *device) start(js.Value) {
	if d.context.IsUndefined() {
		d.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": music.SampleRate})
		d.samples = js.Global().Get("Float32Array").New(blockFrames)
		d.bytes = js.Global().Get("Uint8Array").New(d.samples.Get("buffer"))
	}
	if d.context.Get("state").String() != "running" {
		d.context.Call("resume")
	}
}

func (d *device) followVisibility(js.Value) {
	switch {
	case d.context.IsUndefined():
	case dom.Document().Get("hidden").Bool():
		d.context.Call("suspend")
	default:
		d.context.Call("resume")
	}
}

// queue adds a block if one is due, and gives the time until the next may be.
func (d *device) queue(source Source) time.Duration {
	now := int(d.context.Get("currentTime").Float() * music.SampleRate)
	if d.next-now > d.lead {
		return blockTime
	}
	if d.next < now {
		if d.next > 0 {
			d.lead = min(2*d.lead, mostLead)
		}
		d.next = now + blockFrames
	}
	source(d.frames)
	if slices.ContainsFunc(d.frames, func(b byte) bool { return b != 0 }) {
		d.schedule()
	}
	d.next, d.lead = d.next+blockFrames, max(d.lead-leadShrink, leastLead)
	// On a slow page each sleep lasts a whole frame, so a short queue is filled at once.
	if d.next-now <= d.lead {
		return 0
	}
	return blockTime
}

func (d *device) schedule() {
	const sampleBytes = FrameBytes / 2
	buffer := d.context.Call("createBuffer", 2, blockFrames, music.SampleRate)
	for side := range 2 {
		for i := range blockFrames {
			*(*[sampleBytes]byte)(d.channel[i*sampleBytes:]) = [sampleBytes]byte(d.frames[i*FrameBytes+side*sampleBytes:])
		}
		js.CopyBytesToJS(d.bytes, d.channel)
		buffer.Call("copyToChannel", d.samples, side)
	}
	node := d.context.Call("createBufferSource")
	node.Set("buffer", buffer)
	node.Call("connect", d.context.Get("destination"))
	node.Call("start", float64(d.next)/music.SampleRate)
}
