package store

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"linklings/online/relay/internal/rating"
)

// A damaged row is moved to the table set_aside. So it is kept, it is reported
// only once, and nothing else meets it.

// damage names the rows of one table that are to be set aside.
type damage struct {
	table, where string
	args         []any
	reason       string
	// quiet rows are sound, but are of no use without a damaged one.
	quiet bool
}

func (d damage) write() Write { return Write{damage: &d} }

func (d damage) report(log *slog.Logger, rows int64) {
	log.Error("set aside what cannot be read, in the table set_aside", "table", d.table, "rows", rows, "reason", d.reason)
}

// found is damage that a transaction has set aside.
type found struct {
	*damage
	rows int64
}

func (w *writer) setAside(d *damage) error {
	ctx := context.Background()
	var columns string
	if err := w.conn.QueryRowContext(ctx, "SELECT group_concat(name) FROM pragma_table_info(?)", d.table).Scan(&columns); err != nil {
		return err
	}
	var last int64
	if err := w.conn.QueryRowContext(ctx, "SELECT coalesce(max(rowid), 0) FROM set_aside").Scan(&last); err != nil {
		return err
	}
	args := append([]any{last, time.Now().UnixMilli(), d.reason, d.table}, d.args...)
	for column := range strings.SplitSeq(columns, ",") {
		query := fmt.Sprintf(`INSERT INTO set_aside SELECT ? + row_number() OVER (), ?, ?, ?, '%[1]s', "%[1]s" FROM %s WHERE %s`, column, d.table, d.where)
		if err := w.exec(query, args...); err != nil {
			return err
		}
	}
	result, err := w.conn.ExecContext(ctx, fmt.Sprintf("DELETE FROM %s WHERE %s", d.table, d.where), d.args...)
	if err != nil {
		return err
	}
	rows, err := result.RowsAffected()
	if rows > 0 && !d.quiet {
		w.found = append(w.found, found{d, rows})
	}
	return err
}

// SetAsideSession takes away a session whose document is damaged.
func SetAsideSession(id string, reason error) Write {
	return damage{table: "sessions", where: "id = ?", args: []any{id}, reason: reason.Error()}.write()
}

// SetAsideDataset takes away a dataset that is damaged.
func SetAsideDataset(fingerprint string, reason error) Write {
	return damage{table: "datasets", where: "fingerprint = ?", args: []any{fingerprint}, reason: reason.Error()}.write()
}

// SetAsideTeam takes away a member's team that is damaged.
func SetAsideTeam(venue, member string, reason error) Write {
	return damage{table: "teams", where: "hall = ? AND member = ?", args: []any{venue, member}, reason: reason.Error()}.write()
}

// SetAsideLog takes away a log that cannot be followed.
func SetAsideLog(id int64, reason error) Write {
	return damage{table: "logs", where: "id = ?", args: []any{id}, reason: reason.Error()}.write()
}

// SetAsideVenue takes away a venue that cannot be restored, with its teams and logs.
func SetAsideVenue(code string, reason error) []Write {
	const belonged = "its room was set aside"
	return []Write{
		damage{table: "halls", where: "code = ?", args: []any{code}, reason: reason.Error()}.write(),
		damage{table: "teams", where: "hall = ?", args: []any{code}, reason: belonged, quiet: true}.write(),
		damage{table: "logs", where: "hall = ?", args: []any{code}, reason: belonged, quiet: true}.write(),
	}
}

// SetAsideMatch takes away a finished match that is damaged. History is too large
// to check at the start, so this is done when a match is read.
func SetAsideMatch(code string, reason error) Write {
	return damage{table: "matches", where: "CAST(code AS TEXT) = ?", args: []any{code}, reason: reason.Error()}.write()
}

// misshapen lists the damage that SQL can see. What is left has keys that can be
// read and matched; its documents are checked by those who read them.
func misshapen() []damage {
	const wrong, orphan = "a value has the wrong type or size", "its room is not there"
	const year2200 = "7258118400000"
	return []damage{
		{table: "clock", reason: wrong, where: "id != 1 OR typeof(uptime) != 'integer' OR typeof(wall) != 'integer' OR min(uptime, wall) < 0 OR max(uptime, wall) > " + year2200},
		{table: "accounts", reason: wrong, where: notText("id", "name", "token_hash") + " OR length(token_hash) != 64"},
		{table: "likenesses", reason: "it is no account's", where: notText("likeness") + " OR account NOT IN (SELECT id FROM accounts)"},
		{table: "bans", reason: wrong, where: notText("subject") + " OR NOT (subject GLOB 'account *' OR subject GLOB 'address *')"},
		{table: "sessions", reason: wrong, where: notText("id") + " OR NOT json_valid(CAST(doc AS TEXT))"},
		{table: "datasets", reason: wrong, where: notText("fingerprint")},
		{table: "trades", reason: wrong, where: notText("id") + " OR done NOT IN (0, 1)"},
		{table: "seasons", reason: wrong, where: "number NOT BETWEEN 1 AND 1e6 OR ended NOT BETWEEN 0 AND " + year2200},
		{table: "standings", reason: wrong, where: fmt.Sprintf(`season NOT BETWEEN 1 AND 1e6 OR rating NOT BETWEEN %v AND %v OR deviation NOT BETWEEN 1 AND 350
			OR volatility NOT BETWEEN %v AND %v OR min(played, settled, opponents, wins, losses, draws) < 0 OR max(opponents, wins, losses, draws) > 1e8 OR played > %s`,
			rating.LeastValue, rating.MostValue, rating.LeastVolatility, rating.MostVolatility, year2200)},
		{table: "regulars", reason: wrong, where: notText("id")},
		{table: "trophies", reason: wrong, where: "place NOT BETWEEN 1 AND 3 OR season NOT BETWEEN 0 AND 1e6 OR length(event) > 6 OR length(title) > 128 OR length(edition) > 40 OR length(queue) > 16"},
		{table: "halls", reason: wrong, where: notText("code")},
		{table: "teams", reason: orphan, where: notText("member") + " OR hall NOT IN (SELECT code FROM halls)"},
		{table: "logs", reason: orphan, where: "hall NOT IN (SELECT code FROM halls)"},
	}
}

func notText(columns ...string) string {
	var tests []string
	for _, column := range columns {
		tests = append(tests, fmt.Sprintf("typeof(%[1]s) != 'text' OR %[1]s = ''", column))
	}
	return strings.Join(tests, " OR ")
}

// inspect sets aside the damage that would get in the way of reading. It writes
// nothing if there is none, so that a relay can start on a full disk.
func (s *Store) inspect() error {
	for _, d := range append(misshapen(), misnumberedTalk()...) {
		some, err := value[bool](s, fmt.Sprintf("SELECT EXISTS (SELECT 1 FROM %s WHERE %s)", d.table, d.where))
		if err == nil && some {
			err = s.Flush(d.write())
		}
		if err != nil {
			return err
		}
	}
	mending, err := s.inspectBatches()
	if err != nil {
		return err
	}
	if err := s.Flush(mending...); err != nil {
		return err
	}
	if err := s.restoreLikenesses(); err != nil {
		return err
	}
	if err := s.restoreSeason(); err != nil {
		return err
	}
	// A last id that is far too high would have all other history trimmed, and
	// leave none for the batches that must follow it.
	for _, table := range []string{"matches", "batches", "tournaments"} {
		s.Commit([]Write{write(fmt.Sprintf(`UPDATE %[1]s SET id = 1 + max(0, coalesce((SELECT id FROM %[1]s ORDER BY id DESC LIMIT 1 OFFSET 1), 0))
			WHERE id = (SELECT max(id) FROM %[1]s)`, table))}, nil)
	}
	return nil
}
