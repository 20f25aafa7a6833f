package store

// Regular is a stored event that recurs.
type Regular struct {
	ID  string
	Doc []byte
}

// PutRegular stores an event's document.
func PutRegular(id string, doc []byte) Write {
	return write("INSERT INTO regulars VALUES (?, ?) ON CONFLICT DO UPDATE SET doc = excluded.doc", id, doc)
}

// DeleteRegular forgets an event.
func DeleteRegular(id string) Write { return write("DELETE FROM regulars WHERE id = ?", id) }

// SetAsideRegular takes away an event that is damaged.
func SetAsideRegular(id string, reason error) Write {
	return damage{table: "regulars", where: "id = ?", args: []any{id}, reason: reason.Error()}.write()
}

// Regulars gives every event, oldest first.
func (s *Store) Regulars() ([]Regular, error) {
	return rows(s, func(row *Regular) []any { return []any{&row.ID, &row.Doc} }, "SELECT id, doc FROM regulars ORDER BY rowid")
}
