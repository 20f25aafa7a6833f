package link

// Ending is why a battle ended, or a tournament's match: on a LAN, on a relay and on
// screen. Its value is the word that a replay keeps.
type Ending string

// The endings. Unless its comment says otherwise, each is a loss for one side.
const (
	Played      Ending = "played"       // the battle ran to its end, which may be a draw
	Limit       Ending = "limit"        // the step or time limit; decided by share of HP
	DrawAgreed  Ending = "draw_agreed"  // one offered a draw, and the other accepted
	Forfeit     Ending = "forfeit"      // conceded
	Left        Ending = "left"         // walked out
	Timeout     Ending = "timeout"      // the step's time and the reserve ran out
	Disconnect  Ending = "disconnect"   // stayed away too long
	Illegal     Ending = "illegal"      // revealed a choice that the rules do not offer
	FalseReveal Ending = "false_reveal" // revealed something other than its commit
	Desync      Ending = "desync"       // sent a hash that the log does not give
	Kicked      Ending = "kicked"       // was put out by an organiser or a relay's operator
	CalledOff   Ending = "called_off"   // by an organiser or a relay's operator: no result
	Unseen      Ending = "unseen"       // it went on without this game, which knows no result
	Suspended   Ending = "suspended"    // its relay's host stopped hosting, and may go on later
	Overruled   Ending = "overruled"    // in what release 1.0.0 stored, both players against its relay: no result
	Broken      Ending = "broken"       // the connection was lost for good: no result
	Bug         Ending = "bug"          // this game failed: no result

	// A relay's classic clients report their own results.
	Agreed   Ending = "agreed"   // both reported the same
	Reported Ending = "reported" // only one reported
	Disputed Ending = "disputed" // their reports differed

	// A tournament may decide a match without a battle.
	NoShow    Ending = "no_show"   // was not ready in time
	Dropped   Ending = "dropped"   // had left the tournament
	BySeed    Ending = "seed"      // too many draws: the better seed won
	Corrected Ending = "corrected" // the organiser set the result
	Awarded   Ending = "awarded"   // the organiser gave it to a player while it was live
)

// MayGoOn reports an ending that is only this game's: the match itself may not be over.
func (e Ending) MayGoOn() bool { return e == Unseen || e == Suspended }

// RelayWord is the ending as a relay sends and stores it. Left and CalledOff
// share a word there, and are told apart by whether there is a winner.
func (e Ending) RelayWord() string {
	switch e {
	case Played:
		return "refereed"
	case Limit:
		return "time_limit"
	case Left, CalledOff:
		return "closed"
	case Overruled:
		return "replayed"
	}
	return string(e)
}

// MarshalText gives the relay's word.
func (e Ending) MarshalText() ([]byte, error) { return []byte(e.RelayWord()), nil }

// UnmarshalText reads a relay's word. One that this release does not know is kept as it is.
func (e *Ending) UnmarshalText(word []byte) error {
	*e = Ending(word)
	for _, known := range [...]Ending{Played, Limit, CalledOff, Overruled} {
		if known.RelayWord() == string(word) {
			*e = known
		}
	}
	return nil
}
