package store

import "time"

// Account is a name that one device token owns.
type Account struct {
	ID, Name  string
	Likeness  string
	TokenHash string
}

// PutAccount stores a new account, made from address.
func PutAccount(a Account, address string, now time.Time) Write {
	insert := write("INSERT OR IGNORE INTO accounts VALUES (?, ?, ?, ?, ?, ?)", a.ID, a.Name, a.Likeness, a.TokenHash, address, now.UnixMilli())
	insert.synced = true
	return insert
}

// Account finds an account by its id.
func (s *Store) Account(id string) (Account, error) {
	a := Account{ID: id}
	err := s.db.QueryRow("SELECT name, likeness, token_hash FROM accounts WHERE id = ?", id).Scan(&a.Name, &a.Likeness, &a.TokenHash)
	return a, err
}

// NameOwner gives the id of the account whose name has this likeness.
func (s *Store) NameOwner(likeness string) (string, error) {
	return value[string](s, "SELECT id FROM accounts WHERE likeness = ?", likeness)
}

// AccountsFrom counts the accounts made from an address since a time.
func (s *Store) AccountsFrom(address string, since time.Time) (int, error) {
	return value[int](s, "SELECT count(*) FROM accounts WHERE address = ? AND created >= ?", address, since.UnixMilli())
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
func DeleteBan(subject string) Write { return write("DELETE FROM bans WHERE subject = ?", subject) }

// Bans gives every ban.
func (s *Store) Bans() ([]Ban, error) {
	return rows(s, func(b *Ban) []any { return []any{&b.Subject, &b.Name} }, "SELECT subject, name FROM bans ORDER BY name")
}
