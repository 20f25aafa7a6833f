package store

import (
	"database/sql"
	"embed"
	"fmt"
)

// A step takes the database from one format to the next. It may meet damaged
// rows, and must not fail because of them.
type step func(*sql.Tx) error

// steps are numbered from 1, and a database's user_version is the last that it
// has had. They cover the tables and the JSON documents inside them. A released
// step never changes: add another at the end.
func steps() []step {
	return []step{
		script("1-tables.sql"), // release 1.0.0
		script("2-likenesses.sql"),
		fillLikenesses,
		script("4-rulings.sql"),
		script("5-upkeep.sql"),
		forgetSessionAddresses,
		script("ratings.sql"),
		script("tournaments.sql"),
		script("regulars.sql"),
		script("trophies.sql"),
		script("chats.sql"),
	}
}

//go:embed steps/*.sql
var scripts embed.FS

func script(name string) step {
	return func(tx *sql.Tx) error {
		text, err := scripts.ReadFile("steps/" + name)
		if err != nil {
			return err
		}
		_, err = tx.Exec(string(text))
		return err
	}
}

// formatOf gives how many of the steps the database has had.
func formatOf(db *sql.DB, steps []step) (int, error) {
	var format int
	if err := db.QueryRow("PRAGMA user_version").Scan(&format); err != nil {
		return 0, err
	}
	if format < 0 || format > len(steps) {
		return 0, fmt.Errorf("it was written by a newer relay (format %d; this one reads up to %d)", format, len(steps))
	}
	return format, nil
}

// migrate runs the steps that the database has not had.
func migrate(db *sql.DB, steps []step) error {
	format, err := formatOf(db, steps)
	if err != nil {
		return err
	}
	for ; format < len(steps); format++ {
		if err := steps[format].run(db, format+1); err != nil {
			return fmt.Errorf("upgrading it to format %d: %w", format+1, err)
		}
	}
	return nil
}

// run stores the step's changes together with its number, or neither.
func (s step) run(db *sql.DB, number int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := s(tx); err != nil {
		return err
	}
	if _, err := tx.Exec(fmt.Sprintf("PRAGMA user_version = %d", number)); err != nil {
		return err
	}
	return tx.Commit()
}
