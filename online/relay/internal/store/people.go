package store

import (
	"database/sql"
	"strings"
	"time"

	"linklings/online/relay/internal/likeness"
)

// Account is a name that one device token owns.
type Account struct {
	ID, Name  string
	TokenHash string
}

const insertLikeness = "INSERT OR IGNORE INTO likenesses VALUES (?, ?)"

// PutAccount stores a new account.
func PutAccount(a Account, now time.Time) []Write {
	insert := write("INSERT OR IGNORE INTO accounts VALUES (?, ?, ?, ?)", a.ID, a.Name, a.TokenHash, now.UnixMilli())
	insert.synced = true
	writes := []Write{insert}
	for _, key := range likeness.Of(a.Name) {
		writes = append(writes, write(insertLikeness, key, a.ID))
	}
	return writes
}

// RenameAccount gives an account another name, and frees its old one.
func RenameAccount(id, name string) []Write {
	update := write("UPDATE accounts SET name = ? WHERE id = ?", name, id)
	update.synced = true
	writes := []Write{update, write("DELETE FROM likenesses WHERE account = ?", id)}
	for _, key := range likeness.Of(name) {
		writes = append(writes, write(insertLikeness, key, id))
	}
	return writes
}

// AccountWithToken finds an account by the hash of its token.
func (s *Store) AccountWithToken(hash string) (Account, error) {
	a := Account{TokenHash: hash}
	err := s.db.QueryRow("SELECT id, name FROM accounts WHERE token_hash = ?", hash).Scan(&a.ID, &a.Name)
	return a, err
}

// Account finds an account by its id.
func (s *Store) Account(id string) (Account, error) {
	a := Account{ID: id}
	err := s.db.QueryRow("SELECT name, token_hash FROM accounts WHERE id = ?", id).Scan(&a.Name, &a.TokenHash)
	return a, err
}

// NameOwners gives the id and name of an account for each of these keys that its name has.
func (s *Store) NameOwners(keys likeness.Keys) ([]Account, error) {
	var owners []Account
	for _, key := range keys {
		found, err := rows(s, func(a *Account) []any { return []any{&a.ID, &a.Name} },
			"SELECT id, name FROM likenesses JOIN accounts ON id = account WHERE likeness = ?", key)
		if err != nil {
			return nil, err
		}
		owners = append(owners, found...)
	}
	return owners, nil
}

// fillLikenesses is the step that works out the keys of every account's name.
func fillLikenesses(tx *sql.Tx) error {
	accounts, err := tx.Query("SELECT id, name FROM accounts WHERE id IS NOT NULL")
	if err != nil {
		return err
	}
	defer accounts.Close()
	for accounts.Next() {
		var id, name string
		if err := accounts.Scan(&id, &name); err != nil {
			return err
		}
		for _, key := range likeness.Of(name) {
			if _, err := tx.Exec(insertLikeness, key, id); err != nil {
				return err
			}
		}
	}
	return accounts.Err()
}

// restoreLikenesses works out again any key that damage has taken, so that the
// name stays its owner's.
func (s *Store) restoreLikenesses() error {
	type account struct{ id, name, keys string }
	accounts, err := rows(s, func(a *account) []any { return []any{&a.id, &a.name, &a.keys} },
		`SELECT id, name, coalesce(keys, '') FROM accounts
		LEFT JOIN (SELECT account, group_concat(likeness, ' ') AS keys FROM likenesses GROUP BY account) ON account = id`)
	for _, a := range accounts {
		for _, key := range likeness.Of(a.name) {
			if !strings.Contains(" "+a.keys+" ", " "+key+" ") {
				s.Commit([]Write{write(insertLikeness, key, a.id)}, nil)
			}
		}
	}
	return err
}

// Ban keeps an account or an address off the relay.
type Ban struct {
	Subject string
	Name    string // who it was, for the operator
}

// PutBan stores a ban.
func PutBan(b Ban) Write {
	return write("INSERT OR REPLACE INTO bans VALUES (?, ?)", b.Subject, b.Name)
}

// DeleteBan lifts a ban.
func DeleteBan(subject string) Write { return erasing("DELETE FROM bans WHERE subject = ?", subject) }

// Bans gives every ban.
func (s *Store) Bans() ([]Ban, error) {
	return rows(s, func(b *Ban) []any { return []any{&b.Subject, &b.Name} }, "SELECT subject, name FROM bans ORDER BY name")
}
