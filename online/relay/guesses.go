package relay

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"
)

// guesses limits the wrong codes that each address may try. A limit on each
// connection would not keep a private room's code safe, since a new connection
// starts afresh.
type guesses struct {
	rate Rate

	mu   sync.Mutex
	left map[string]*rate.Limiter
}

func (g *guesses) spent(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.left[address] != nil && g.left[address].Tokens() < 1
}

func (g *guesses) forgetRecovered() {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.left, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
}

func (g *guesses) miss(address string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.left[address] == nil {
		g.left[address] = g.rate.limiter()
	}
	g.left[address].Reserve()
}
