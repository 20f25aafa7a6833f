// Package lobby has the pages for a player who is in no venue: getting on to a
// relay, the list of what is on, and making or joining a room or tournament.
package lobby

import (
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/nearby"
	"linklings/scenes/internal/onlinetab/internal/records"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Pages are the lobby's pages, and the parts of them that work on any screen.
type Pages struct {
	Start     *Start
	List      *List
	Form      *Form
	Joiner    *Joiner
	Advert    *Advert
	Reminders *Reminders
}

// New makes the pages.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library, past *records.Records, trades *table.Trades) Pages {
	ad := &Advert{conn: conn, library: lib}
	form := &Form{conn: conn, ui: ui, library: lib, advert: ad, setup: usualSetup()}
	reminders := &Reminders{conn: conn, library: lib}
	joiner := &Joiner{reminders: reminders, conn: conn, library: lib, form: form, advert: ad}
	return Pages{
		Start: &Start{conn: conn, library: lib, trades: trades, ui: ui, nearby: nearby.NewList(conn)},
		List:  &List{conn: conn, ui: ui, library: lib, trades: trades, records: past, form: form, joiner: joiner, advert: ad},
		Form:  form, Joiner: joiner, Advert: ad, Reminders: reminders,
	}
}

// Reset forgets what belonged to the last connection.
func (p Pages) Reset() {
	p.Form.draft, p.Advert.current, p.Joiner.scheduled = nil, nil, protocol.Scheduled{}
	p.List.asked, p.List.asking = nil, false
}
