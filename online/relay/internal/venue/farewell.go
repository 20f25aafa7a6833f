package venue

import (
	"encoding/json"
	"time"

	"linklings/online/relay/internal/store"
)

// inFlight is how long after a line was sent a client must have been heard from
// for the line to count as received.
const inFlight = 5 * time.Second

// Notice is what someone was told at one time.
type Notice struct {
	At    time.Time `json:"at"`
	Lines [][]byte  `json:"lines"`
}

// MissedBy gives the lines that someone last heard from at heard may not have.
func (n Notice) MissedBy(heard time.Time) [][]byte {
	if heard.After(n.At.Add(inFlight)) {
		return nil
	}
	return n.Lines
}

// Farewell is the lines that put someone out of a venue, kept in case their
// connection was already lost.
type Farewell struct {
	Notice
	// Stored means that it is in the database too, until it has surely arrived.
	Stored bool
}

// farewell gives what to keep of a member's last line, which may be nil.
func (v *Venue) farewell(m *Member, result, line []byte) (f Farewell) {
	if line == nil {
		return f
	}
	f.Notice, f.Stored = Notice{v.now, [][]byte{line}}, v.traits.StoresFarewells
	if result != nil {
		f.Lines = [][]byte{result, line}
	}
	if f.Stored {
		doc, _ := json.Marshal(f.Notice) // plain data
		v.Write(store.PutFarewell(m.ID, doc))
	}
	return f
}
