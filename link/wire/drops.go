package wire

import (
	"log/slog"
	"sync/atomic"
)

const (
	dropsLoggedInFull = 8
	maxLoggedReason   = 200 // bytes
)

// Drops counts the messages that one link has dropped. Its zero value is ready,
// and it is safe for concurrent use.
type Drops struct {
	count atomic.Int64
}

// Note counts a drop. It logs the first few and then only each doubling, so a
// peer cannot fill the disk.
func (d *Drops) Note(log *slog.Logger, reason error) {
	if n := d.count.Add(1); n <= dropsLoggedInFull || n&(n-1) == 0 {
		log.Warn("dropped a message", "count", n, "reason", Printable(reason.Error(), maxLoggedReason))
	}
}

// Count gives the number of drops so far.
func (d *Drops) Count() int64 { return d.count.Load() }
