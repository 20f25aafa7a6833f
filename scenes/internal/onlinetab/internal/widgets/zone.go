//go:build !js

package widgets

import "time"

// zoneOffset is how far the player's clocks are ahead of UTC at a moment.
func zoneOffset(at time.Time) time.Duration {
	_, seconds := at.Local().Zone()
	return time.Duration(seconds) * time.Second
}
