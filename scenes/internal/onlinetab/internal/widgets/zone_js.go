package widgets

import (
	"syscall/js"
	"time"
)

// zoneOffset asks the browser, since there time.Local knows only today's offset.
func zoneOffset(at time.Time) time.Duration {
	behind := js.Global().Get("Date").New(at.UnixMilli()).Call("getTimezoneOffset").Int()
	return -time.Duration(behind) * time.Minute
}
