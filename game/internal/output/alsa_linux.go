package output

import (
	"context"
	"strconv"
	"sync"

	"github.com/ebitengine/purego"

	"linklings/assets/music"
)

// alsa is libasound, for a system with no sound server. A negative result is an error.
type alsa struct {
	nextCard     func(card *int32) int32
	forgetConfig func() int32
	open         func(pcm *uintptr, name string, stream, mode int32) int32
	setParams    func(pcm uintptr, format, access int32, channels, rate uint32, resample int32, microseconds uint32) int32
	write        func(pcm uintptr, frames []byte, count uint) int
	recover      func(pcm uintptr, failure, silent int32) int32
	close        func(pcm uintptr) int32
}

var loadALSA = sync.OnceValues(func() (*alsa, error) {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL) // its plugins call back into it
	if err != nil {
		return nil, err
	}
	a := &alsa{}
	purego.RegisterLibFunc(&a.nextCard, library, "snd_card_next")
	purego.RegisterLibFunc(&a.forgetConfig, library, "snd_config_update_free_global")
	purego.RegisterLibFunc(&a.open, library, "snd_pcm_open")
	purego.RegisterLibFunc(&a.setParams, library, "snd_pcm_set_params")
	purego.RegisterLibFunc(&a.write, library, "snd_pcm_writei")
	purego.RegisterLibFunc(&a.recover, library, "snd_pcm_recover")
	purego.RegisterLibFunc(&a.close, library, "snd_pcm_close")

	// Its own handler writes to the terminal at every device that is not there.
	var setErrorHandler func(handler uintptr) int32
	purego.RegisterLibFunc(&setErrorHandler, library, "snd_lib_error_set_handler")
	setErrorHandler(purego.NewCallback(func() {}))
	return a, nil
})

// playALSA returns once the device has gone, or at once if there is none.
func playALSA(ctx context.Context, source Source) {
	a, err := loadALSA()
	if err != nil {
		return
	}
	defer a.forgetConfig() // which covers only the cards that were there when it was read
	for _, name := range a.deviceNames() {
		if pcm, ok := a.openDevice(name); ok {
			a.play(ctx, pcm, source)
			a.close(pcm)
			return
		}
	}
}

// deviceNames lists each card too, since the default is the first, which may have no output.
func (a *alsa) deviceNames() []string {
	names := []string{"default", "plug:default"}
	for card := int32(-1); a.nextCard(&card) == 0 && card >= 0; {
		names = append(names, "sysdefault:"+strconv.Itoa(int(card)))
	}
	return names
}

func (a *alsa) openDevice(name string) (pcm uintptr, ok bool) {
	const playback, blocking, float32LE, interleaved, resample = 0, 0, 14, 3, 1
	if a.open(&pcm, name, playback, blocking) < 0 {
		return 0, false
	}
	if a.setParams(pcm, float32LE, interleaved, 2, music.SampleRate, resample, uint32(latency.Microseconds())) < 0 {
		a.close(pcm)
		return 0, false
	}
	return pcm, true
}

func (a *alsa) play(ctx context.Context, pcm uintptr, source Source) {
	const silent = 1
	buffer := make([]byte, latencyBytes/4)
	for ctx.Err() == nil {
		source(buffer)
		for rest := buffer; len(rest) > 0; {
			written := a.write(pcm, rest, uint(len(rest)/FrameBytes))
			if written >= 0 {
				rest = rest[written*FrameBytes:]
			} else if a.recover(pcm, int32(written), silent) < 0 {
				return
			}
		}
	}
}
