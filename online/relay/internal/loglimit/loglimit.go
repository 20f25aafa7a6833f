// Package loglimit bounds how much is logged, whatever causes it.
package loglimit

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Allowances are in bytes: a burst, and then so many a second. Each place in the
// code has its own, so that a flood of one line leaves room for the others.
const (
	burstEach, rateEach = 8 << 10, 1
	burstAll, rateAll   = 64 << 10, 8
	// lineOverhead covers the time, the level and the count of lines left out.
	lineOverhead = 80
	longestValue = 3 << 10 // enough of a stack
)

// New passes on to log what fits the allowances. The next line from the same
// place says how many were left out.
func New(log *slog.Logger) *slog.Logger {
	return slog.New(handler{log.Handler(), &allowances{all: rate.NewLimiter(rateAll, burstAll), places: map[uintptr]*place{}}})
}

type handler struct {
	next       slog.Handler
	allowances *allowances
}

func (h handler) Enabled(ctx context.Context, level slog.Level) bool {
	return h.next.Enabled(ctx, level)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.next.WithAttrs(attrs), h.allowances}
}

func (h handler) WithGroup(name string) slog.Handler {
	return handler{h.next.WithGroup(name), h.allowances}
}

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	line := slog.NewRecord(record.Time, record.Level, shorten(record.Message), record.PC)
	size := lineOverhead + len(line.Message)
	for attr := range record.Attrs {
		value := shorten(attr.Value.String())
		line.AddAttrs(slog.String(attr.Key, value))
		size += len(attr.Key) + len(value) + len(` =""`)
	}
	leftOut, fits := h.allowances.spend(record.PC, size)
	if !fits {
		return nil
	}
	if leftOut > 0 {
		line.AddAttrs(slog.Int("left_out", leftOut))
	}
	return h.next.Handle(ctx, line)
}

func shorten(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), longestValue)], "")
}

type allowances struct {
	mu     sync.Mutex
	all    *rate.Limiter
	places map[uintptr]*place
}

type place struct {
	allowance *rate.Limiter
	leftOut   int
}

func (a *allowances) spend(where uintptr, size int) (leftOut int, fits bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p, now := a.places[where], time.Now()
	if p == nil {
		p = &place{allowance: rate.NewLimiter(rateEach, burstEach)}
		a.places[where] = p
	}
	if min(p.allowance.TokensAt(now), a.all.TokensAt(now)) < float64(size) {
		p.leftOut++
		return 0, false
	}
	p.allowance.ReserveN(now, size)
	a.all.ReserveN(now, size)
	leftOut, p.leftOut = p.leftOut, 0
	return leftOut, true
}
