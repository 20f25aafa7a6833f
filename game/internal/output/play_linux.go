package output

import "context"

// Play plays a source until ctx ends. With no device it waits for one, and
// reads nothing.
//
// It does without oto, which can open a device only once in a program's life.
func Play(ctx context.Context, source Source) {
	// Once there has been a server, the card is left to it: one that restarted
	// would otherwise find the card taken.
	hasServer := false
	for {
		if server, err := dialPulse(); err == nil {
			hasServer = true
			server.play(ctx, source)
		} else if !hasServer {
			playALSA(ctx, source)
		}
		if !pause(ctx) {
			return
		}
	}
}
