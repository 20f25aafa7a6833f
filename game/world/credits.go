package world

// maxRollLines keeps the longest credits to about three minutes.
const maxRollLines = 200

// A Roll is what the credits show and play.
type Roll struct {
	Key      string // of the text
	Music    string
	Backdrop string // may be empty
}

func (g *Adventure) rollCredits(scope string, l line) {
	roll := Roll{Key: textKey(scope, l.wordAt(0, "credits.roll")), Music: l.wordAt(1, "credits"), Backdrop: l.wordAt(2, "")}
	g.put(Prompt{Kind: Credits, Roll: roll}, nil)
}
