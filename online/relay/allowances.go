package relay

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"
)

// allowances limit what each address may do, such as trying wrong codes. A limit
// on each connection would not serve, since a new connection starts afresh.
type allowances struct {
	rate Rate

	mu   sync.Mutex
	left map[string]*rate.Limiter
}

func newAllowances(each Rate) *allowances {
	return &allowances{rate: each, left: map[string]*rate.Limiter{}}
}

func (a *allowances) spent(address string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.left[address] != nil && a.left[address].Tokens() < 1
}

func (a *allowances) forgetRecovered() {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.left, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
}

// miss counts something that has been done already.
func (a *allowances) miss(address string) { a.of(address).Reserve() }

// take counts something if it is allowed.
func (a *allowances) take(address string) bool { return a.of(address).Allow() }

func (a *allowances) of(address string) *rate.Limiter {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.left[address] == nil {
		a.left[address] = a.rate.limiter()
	}
	return a.left[address]
}
