package store

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"

	"linklings/link/ruling"
)

// PutRuling stores a ruling on a trade that has none, or whose row is damaged.
func PutRuling(r ruling.Ruling) Write {
	insert := write("INSERT OR REPLACE INTO trades (id, done, decider, signature) VALUES (?, ?, ?, ?)", r.Trade, r.Done, r.Decider, r.Signature)
	insert.synced = true
	return insert
}

// Ruling gives the ruling on a trade, signing with key one that release 1.0.0
// stored. A damaged row is set aside, and gives ErrNotFound.
func (s *Store) Ruling(trade string, key ed25519.PrivateKey) (ruling.Ruling, error) {
	// The casts let a value of any type be read.
	const query = `SELECT done IS 1, decider IS NULL AND signature IS NULL,
		CAST(coalesce(decider, '') AS TEXT), CAST(signature AS BLOB) FROM trades WHERE id = ?`
	r, unsigned := ruling.Ruling{Trade: trade}, false
	err := s.db.QueryRow(query, trade).Scan(&r.Done, &unsigned, &r.Decider, &r.Signature)
	switch {
	case err != nil:
		return ruling.Ruling{}, err
	case unsigned && r.Done:
		return ruling.Sign(key, trade, true), nil
	case !r.Valid():
		s.Commit([]Write{setAsideRuling(r)}, nil)
		return ruling.Ruling{}, ErrNotFound
	}
	return r, nil
}

// setAsideRuling spares a sound ruling that has taken r's place meanwhile.
func setAsideRuling(r ruling.Ruling) Write {
	return damage{
		table: "trades", reason: "its signature does not match", args: []any{r.Trade, r.Done, r.Decider, hex.EncodeToString(r.Signature)},
		where: "id = ? AND (done IS 1) = ? AND CAST(coalesce(decider, '') AS TEXT) = ? AND lower(hex(signature)) = ?",
	}.write()
}

// HasRuling reports whether r's trade has a ruling. That is usually r itself,
// which is found without the cost of checking a signature.
func (s *Store) HasRuling(r ruling.Ruling, key ed25519.PrivateKey) (bool, error) {
	const query = "SELECT EXISTS (SELECT 1 FROM trades WHERE id = ? AND done IS ? AND decider IS ? AND signature IS ?)"
	same, err := value[bool](s, query, r.Trade, r.Done, r.Decider, r.Signature)
	if same || err != nil {
		return same, err
	}
	_, err = s.Ruling(r.Trade, key)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
