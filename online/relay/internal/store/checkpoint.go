package store

import (
	"database/sql"
	"errors"
	"sync"
)

const (
	// walPages is how long the write-ahead log grows before the writer itself
	// stops to copy it into the database, so that it can start again: 32 MiB.
	walPages = 8192
	// checkpointEvery is a quarter of a second's commits under load.
	checkpointEvery = 128
)

// checkpoints copies the write-ahead log into the database beside the commits,
// so that the writer has little left to copy when it stops to.
type checkpoints struct {
	db       *sql.DB
	last     int // the count of commits when the last one began
	progress progress
	running  sync.WaitGroup
}

func (c *checkpoints) consider(commits int) {
	if commits-c.last < checkpointEvery || c.progress.inHand.Load() != nil {
		return
	}
	c.last = commits
	c.progress.begin()
	c.running.Go(func() {
		defer c.progress.end()
		letTheWritesGoFirst()
		_, _ = c.db.Exec("PRAGMA wal_checkpoint(PASSIVE)") // what it leaves stays in the log
	})
}

// empty moves the whole log into the database, and syncs that.
func (c *checkpoints) empty() error {
	var busy, pages, moved int
	if err := c.db.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &moved); err != nil || busy == 0 {
		return err
	}
	return errors.New("the write-ahead log is in use")
}
