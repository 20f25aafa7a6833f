package backup

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/online/relay/internal/folder"
	"linklings/online/relay/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRelay makes a stopped relay's folder, whose keys hold mark.
func newRelay(t *testing.T, mark string) string {
	dir, key := t.TempDir(), &fstest.MapFile{Data: []byte(mark)}
	must(t, os.CopyFS(dir, fstest.MapFS{
		"relay.key": key, "relay.pem": key, "acme/ca.example/account": key, "carts/left": key, "relay.lock": {}, "replaced-1/relay.key": key,
	}))
	s, err := store.Open(filepath.Join(dir, folder.Database), slog.New(slog.DiscardHandler))
	must(t, err)
	must(t, s.Close())
	return dir
}

func backUp(t *testing.T, dir string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup.zip")
	must(t, Write(dir, path))
	return path
}

func openDatabase(t *testing.T, dir string) *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(dir, folder.Database)+"?_pragma=busy_timeout(60000)")
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func contents(t *testing.T, tree fs.FS) map[string]string {
	all := map[string]string{}
	must(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		all[name] = string(data)
		return err
	}))
	return all
}

func TestARestoreBringsTheKeysAndKeepsWhatItReplaces(t *testing.T) {
	t.Parallel()
	path, dir := backUp(t, newRelay(t, "ours")), newRelay(t, "theirs")
	must(t, os.WriteFile(filepath.Join(dir, "relay.db-wal"), []byte("theirs"), 0o600))
	replaced, err := Restore(dir, path)
	must(t, err)
	now, before := contents(t, os.DirFS(dir)), contents(t, os.DirFS(replaced))
	for _, name := range []string{"relay.key", "relay.pem", "acme/ca.example/account", "carts/left"} {
		if now[name] != "ours" || before[name] != "theirs" {
			t.Errorf("%s is %q, and was kept as %q", name, now[name], before[name])
		}
	}
	if now["relay.db-wal"] != "" || before["relay.db-wal"] != "theirs" || before["relay.db"] == "" || now["replaced-1/relay.key"] != "theirs" {
		t.Error("the old database was not set aside whole, or more than the relay was restored")
	}
	for _, secret := range []string{path, filepath.Join(dir, "relay.key"), filepath.Join(dir, "relay.db")} {
		info, err := os.Stat(secret)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", secret, info.Mode())
		}
	}
}

func TestABackupIsOfOneMomentWhileTheDatabaseIsWritten(t *testing.T) {
	t.Parallel()
	dir := newRelay(t, "")
	db := openDatabase(t, dir)
	_, err := db.Exec("CREATE TABLE a (n); CREATE TABLE b (n)")
	must(t, err)
	const pair = "PRAGMA synchronous = OFF; BEGIN; INSERT INTO a VALUES (1); INSERT INTO b VALUES (1); COMMIT"
	_, err = db.Exec(pair)
	must(t, err)
	path, written := filepath.Join(t.TempDir(), "backup.zip"), make(chan error, 1)
	go func() { written <- errors.Join(Write(dir, path), Write(dir, path)) }()
	for len(written) == 0 {
		_, err = db.Exec(pair)
		must(t, err)
	}
	must(t, <-written)

	elsewhere := filepath.Join(t.TempDir(), "new", "relay")
	replaced, err := Restore(elsewhere, path)
	must(t, err)
	var a, b int
	must(t, openDatabase(t, elsewhere).QueryRow("SELECT (SELECT count(*) FROM a), (SELECT count(*) FROM b)").Scan(&a, &b))
	if left := contents(t, os.DirFS(filepath.Dir(path))); a == 0 || a != b || replaced != "" || len(left) != 1 {
		t.Errorf("restored %d and %d rows, replaced %q, and left %d files", a, b, replaced, len(left))
	}
}

func TestTheFirstReleasesRelayIsBackedUpInItsOwnFormat(t *testing.T) {
	t.Parallel()
	dir, restored := t.TempDir(), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../../saves/testdata/1.0.0/relay")))
	_, err := Restore(restored, backUp(t, dir))
	must(t, err)
	for _, dir := range []string{dir, restored} {
		var format, accounts int
		must(t, openDatabase(t, dir).QueryRow("SELECT user_version, (SELECT count(*) FROM accounts) FROM pragma_user_version").Scan(&format, &accounts))
		if format != 1 || accounts == 0 {
			t.Errorf("%s has format %d and %d accounts", dir, format, accounts)
		}
	}
}

func zipped(t *testing.T, files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = w.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

func TestABadBackupChangesNothing(t *testing.T) {
	t.Parallel()
	dir, newer := newRelay(t, "kept"), newRelay(t, "")
	before := contents(t, os.DirFS(dir))
	database := before["relay.db"]
	_, err := openDatabase(t, newer).Exec("PRAGMA user_version = 9999")
	must(t, err)
	fromNewer, err := os.ReadFile(backUp(t, newer))
	must(t, err)
	good := zipped(t, map[string]string{"relay.db": database, "relay.key": "the right key"})
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"cut short":         {good[:len(good)/2], "not a relay's backup"},
		"a changed byte":    {bytes.Replace(good, []byte("right key"), []byte("wrong key"), 1), "checksum"},
		"no database":       {zipped(t, map[string]string{"relay.key": ""}), "not a relay's backup"},
		"a path outside":    {zipped(t, map[string]string{"relay.db": database, "acme/../../relay.key": ""}), "not a relay's backup"},
		"an empty database": {zipped(t, map[string]string{"relay.db": ""}), "not a relay's"},
		"half a database":   {zipped(t, map[string]string{"relay.db": database[:len(database)/2]}), "the database in"},
		"a newer relay's":   {fromNewer, "newer relay"},
	} {
		path := filepath.Join(t.TempDir(), "bad.zip")
		must(t, os.WriteFile(path, c.data, 0o600))
		_, err := Restore(dir, path)
		if err == nil || !strings.Contains(err.Error(), c.want) || !maps.Equal(before, contents(t, os.DirFS(dir))) {
			t.Errorf("%s gave %v, or changed the folder", name, err)
		}
	}
}

func TestABackupReplacesNoOtherFile(t *testing.T) {
	t.Parallel()
	dir := newRelay(t, "kept")
	before := contents(t, os.DirFS(dir))
	for _, to := range []string{"relay.db", "relay.key", "acme", "missing/backup.zip"} {
		if Write(dir, filepath.Join(dir, to)) == nil || !maps.Equal(before, contents(t, os.DirFS(dir))) {
			t.Errorf("a backup to %s was made, or changed the folder", to)
		}
	}
}
