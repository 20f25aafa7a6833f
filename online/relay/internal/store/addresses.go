package store

import (
	"database/sql"
	"errors"
	"regexp"
	"time"
)

// An address that is deleted must leave the files too. So the writes that delete
// one are erasing: their pages are overwritten, and the write-ahead log is emptied.

// Signup is an account's making, without the account.
type Signup struct {
	Address string
	Made    time.Time
}

// PutSignup stores a signup.
func PutSignup(s Signup) Write {
	return write("INSERT INTO signups VALUES (?, ?)", s.Address, s.Made.UnixMilli())
}

// ReplaceSignups erases all but the signups given. It empties the table and fills
// it again, since deleting rows moves others, and leaves copies where they were.
func ReplaceSignups(kept []Signup) []Write {
	writes := []Write{erasing("DELETE FROM signups")}
	for _, s := range kept {
		writes = append(writes, PutSignup(s))
	}
	return writes
}

// Signups gives those that are stored. A damaged one is passed over and not set
// aside, which would keep its address.
func (s *Store) Signups() ([]Signup, error) {
	type row struct {
		address string
		made    int64
	}
	found, err := rows(s, func(r *row) []any { return []any{&r.address, &r.made} },
		"SELECT address, made FROM signups WHERE typeof(address) = 'text' AND typeof(made) = 'integer'")
	var signups []Signup
	for _, r := range found {
		signups = append(signups, Signup{r.address, time.UnixMilli(r.made)})
	}
	return signups, err
}

// forgetSessionAddresses is a step. It does not read the documents as JSON, since
// a damaged one must lose its address too.
func forgetSessionAddresses(tx *sql.Tx) error {
	found, err := tx.Query("SELECT rowid, CAST(doc AS BLOB) FROM sessions")
	if err != nil {
		return err
	}
	defer found.Close()
	address, docs := regexp.MustCompile(`,"address":"[^"]*"?`), map[int64][]byte{}
	for found.Next() {
		var id int64
		var doc []byte
		if err := found.Scan(&id, &doc); err != nil {
			return err
		}
		if address.Match(doc) {
			docs[id] = address.ReplaceAll(doc, nil)
		}
	}
	for id, doc := range docs {
		if _, err := tx.Exec("UPDATE sessions SET doc = ? WHERE rowid = ?", append([]byte{}, doc...), id); err != nil {
			return err
		}
	}
	return found.Err()
}

// vacuumIfDue writes the database afresh, if a step has asked for that.
func (s *Store) vacuumIfDue() error {
	_, err := value[string](s, "SELECT name FROM sqlite_schema WHERE name = 'vacuum_due'")
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err == nil {
		_, err = s.db.Exec("VACUUM; DROP TABLE vacuum_due")
	}
	return err
}
