package store

import (
	"errors"
	"time"
)

// Clock is a reading of the relay's own clock, and of the system's beside it.
type Clock struct{ Uptime, Wall time.Time }

// PutClock stores the latest reading.
func PutClock(c Clock) Write {
	return write("INSERT OR REPLACE INTO clock VALUES (1, ?, ?)", c.Uptime.UnixMilli(), c.Wall.UnixMilli())
}

// Clock gives the last reading stored, or first if there is none.
func (s *Store) Clock(first Clock) (Clock, error) {
	var uptime, wall int64
	err := s.db.QueryRow("SELECT uptime, wall FROM clock").Scan(&uptime, &wall)
	if errors.Is(err, ErrNotFound) {
		return first, nil
	}
	return Clock{time.UnixMilli(uptime), time.UnixMilli(wall)}, err
}
