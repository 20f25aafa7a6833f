package link

import (
	"encoding/json"

	"linklings/battle"
)

// recordDigestLength keeps the largest dataset's records within one message.
// It guards against accident only: the receiver rebuilds from its own data.
const recordDigestLength = 12

func recordsOf(rules *battle.Rules) records {
	data := rules.Dataset()
	return records{
		Engine:  rules.Engine(),
		Species: digestEach(data.Species, func(s battle.Species) string { return s.ID }),
		Moves:   digestEach(data.Moves, func(m battle.Move) string { return m.ID }),
		Items:   digestEach(data.Items, func(i battle.Item) string { return i.ID }),
	}
}

func digestEach[Record battle.Species | battle.Move | battle.Item](list []Record, id func(Record) string) map[string]string {
	digests := make(map[string]string, len(list))
	for _, record := range list {
		text, _ := json.Marshal(record) // plain data
		digests[id(record)] = digestOf(text)[:recordDigestLength]
	}
	return digests
}

// bar says why c cannot go from the game with these records to the one with
// theirs, or gives nil. On one engine the records must be equal; across engines
// they never are, so the ids must match.
func (r *records) bar(c battle.Creature, theirs *records) error {
	unlike := func(ours, theirs map[string]string, id string, sameEngine bool) bool {
		return theirs[id] == "" || sameEngine && theirs[id] != ours[id]
	}
	sameEngine := r.Engine == theirs.Engine
	if unlike(r.Species, theirs.Species, c.Species, sameEngine) {
		return &Refusal{Key: "link.bar.species", Args: []string{"id", c.Species}}
	}
	for _, move := range c.Moves {
		if unlike(r.Moves, theirs.Moves, move.ID, sameEngine) {
			return &Refusal{Key: "link.bar.move", Args: []string{"id", move.ID}}
		}
	}
	// Engine 1 carries any item untouched.
	if c.Item != "" && theirs.Engine != 1 && unlike(r.Items, theirs.Items, c.Item, sameEngine) {
		return &Refusal{Key: "link.bar.item", Args: []string{"id", c.Item}}
	}
	return nil
}
