package store

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachStepRunsOnceAndWholeOrNotAtAll(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "relay.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	exec := func(query string) step {
		return func(tx *sql.Tx) error {
			_, err := tx.Exec(query)
			return err
		}
	}
	first := exec("CREATE TABLE ran (step); INSERT INTO ran VALUES (1)")
	second, third := exec("INSERT INTO ran VALUES (2)"), exec("INSERT INTO ran VALUES (3)")
	broken := exec("INSERT INTO ran VALUES (3); INSERT INTO missing VALUES (3)")
	for _, release := range []struct {
		name         string
		steps        []step
		ran, refusal string
	}{
		{"a new database", []step{first}, "1", ""},
		{"the same release", []step{first}, "1", ""},
		{"a step that fails", []step{first, second, broken}, "1,2", "upgrading it to format 3"},
		{"that step mended", []step{first, second, third}, "1,2,3", ""},
		{"an earlier release", []step{first, second}, "1,2,3", "newer relay"},
	} {
		err := migrate(db, release.steps)
		if (err == nil) != (release.refusal == "") || err != nil && !strings.Contains(err.Error(), release.refusal) {
			t.Fatalf("%s: got the error %v, want %q", release.name, err, release.refusal)
		}
		var ran string
		if err := db.QueryRow("SELECT group_concat(step) FROM ran").Scan(&ran); err != nil || ran != release.ran {
			t.Fatalf("%s: the steps %s have run (%v), want %s", release.name, ran, err, release.ran)
		}
	}
}
