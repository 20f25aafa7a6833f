package store

// TalkTable is a table of numbered documents.
type TalkTable string

// The tables of talk.
const (
	ChatLines TalkTable = "chat_lines"
	Ignores   TalkTable = "ignores"
	Sanctions TalkTable = "sanctions"
	Incidents TalkTable = "incidents"
)

// Numbered is a row of one.
type Numbered struct {
	Number int64
	Doc    []byte
}

// Put stores a document.
func (t TalkTable) Put(number int64, doc []byte) Write {
	return write("INSERT OR REPLACE INTO "+string(t)+" VALUES (?, ?)", number, doc)
}

// Delete takes one away.
func (t TalkTable) Delete(number int64) Write {
	return write("DELETE FROM "+string(t)+" WHERE id = ?", number)
}

// SetAside takes away one that is damaged.
func (t TalkTable) SetAside(number int64, reason error) Write {
	return damage{table: string(t), where: "id = ?", args: []any{number}, reason: reason.Error()}.write()
}

// AddIncident stores one after the others, and keeps only so many.
func AddIncident(doc []byte, keep int) []Write {
	return []Write{
		write("INSERT INTO incidents (doc) VALUES (?)", doc),
		write("DELETE FROM incidents WHERE id <= (SELECT max(id) FROM incidents) - ?", keep),
	}
}

func numberedFields(n *Numbered) []any { return []any{&n.Number, &n.Doc} }

// Documents gives all of a table, oldest first.
func (s *Store) Documents(t TalkTable) ([]Numbered, error) {
	return rows(s, numberedFields, "SELECT id, doc FROM "+string(t)+" ORDER BY id")
}

// Incidents gives up to most after skipping some, latest first.
func (s *Store) Incidents(skip, most int) ([]Numbered, error) {
	return rows(s, numberedFields, "SELECT id, doc FROM incidents ORDER BY id DESC LIMIT ? OFFSET ?", most, skip)
}

// Incident finds one by its number.
func (s *Store) Incident(number int64) ([]byte, error) {
	return value[[]byte](s, "SELECT doc FROM incidents WHERE id = ?", number)
}

// misnumberedTalk finds the numbers that would leave none to follow them.
func misnumberedTalk() (all []damage) {
	for _, t := range []TalkTable{ChatLines, Ignores, Sanctions, Incidents} {
		all = append(all, damage{table: string(t), reason: "its number cannot be right", where: "id NOT BETWEEN 1 AND 1e15"})
	}
	return all
}
