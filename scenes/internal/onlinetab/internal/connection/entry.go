package connection

import (
	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/saves"
)

// NoteEntry remembers how the player stands in the tournament that they are now in.
func (conn *Connection) NoteEntry(edit func(*saves.Entry)) {
	if conn.State.Tour == nil {
		return
	}
	entry := conn.Entry()
	edit(&entry)
	conn.entry = entry
	if !conn.second {
		conn.Memory.Change(func(o *saves.Online) { o.Entry = entry })
	}
}

// Entry is how the player stands in the tournament that they are now in.
func (conn *Connection) Entry() saves.Entry {
	if conn.entry.Tournament != conn.State.Tour.Code {
		return saves.Entry{Tournament: conn.State.Tour.Code}
	}
	return conn.entry
}

// Codes gives the code that admits players to where the player is, and the
// one that admits only spectators. Either may be unknown.
func (conn *Connection) Codes() (entry, watch string) {
	s := conn.State
	switch {
	case s.Tour == nil && s.Room != nil:
		return s.Room.Code, ""
	case s.Tour == nil:
		return "", ""
	case s.Codes.Entry != "": // they are or were the organiser
		return s.Codes.Entry, s.Codes.Watch
	}
	if joined := conn.Entry(); joined.WatchOnly {
		return "", joined.Code
	}
	return conn.Entry().Code, ""
}

// InviteWith gives the invite by which others reach this relay, with a code or none.
func (conn *Connection) InviteWith(code string) protocol.Invite {
	invite := conn.State.Relay
	if conn.Hosted != nil {
		invite = conn.Home().Invite(reach.Best)
	}
	invite.Code = code
	return invite
}
