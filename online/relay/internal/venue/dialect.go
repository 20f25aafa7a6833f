package venue

import (
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// Dialect is all that differs between kinds of client. A session is given one at
// its hello, and a venue serves its founder's for life.
type Dialect interface {
	// Name is what the dialect is stored as.
	Name() string
	Traits() Traits

	// Encode gives a message as a line, without what these clients do not know of.
	Encode(m wire.Message) []byte
	// Stamp gives a wall time as these clients are told it.
	Stamp(wall time.Time) protocol.Time
	// CleanName gives "" if nothing of the name can be shown.
	CleanName(name string) string
	CleanNote(note string) string
	CleanRule(rule battle.Rule) (battle.Rule, error)

	// RoomTerms and TournamentTerms keep the part of a request that the dialect
	// offers, and fill in its defaults.
	RoomTerms(request protocol.RoomCreate) (protocol.RoomCreate, error)
	TournamentTerms(request protocol.TourCreate) (protocol.TourCreate, error)
	// Prepare readies a new or restored venue, or says why it cannot be played in.
	Prepare(v *Venue) error
	// CheckParty holds a team to the venue's rule, and gives the form to keep. An
	// empty party gives nil.
	CheckParty(v *Venue, party protocol.Party) (protocol.Party, error)

	// NewRunner names the table's new match with a token, and gives what runs it.
	NewRunner(t *Table) Runner
	// ReadRunner reads a match's stored document. The runner's Recall follows.
	ReadRunner(t *Table, doc []byte) (Runner, error)
	// Say numbers a seated player's room_msg, and hands it to the match.
	Say(t *Table, m *Member, request protocol.RoomMsg)
	// CatchUp greets a member who has resumed, and tells them what they missed at their table.
	CatchUp(t *Table, m *Member, resumed Resumption)
	// ResultSent follows the line that told the table how its match ended.
	ResultSent(t *Table, line []byte)

	// DepartureDelay is how long a player's leaving is kept from the rest of a room.
	DepartureDelay(t *Table) time.Duration
	// ClosingDelay is how long a room stays open after its owner has closed it.
	ClosingDelay(t *Table) time.Duration

	ForTournament(t *Tournament) TournamentDialect
}

// Traits are the plain facts about a dialect's clients.
type Traits struct {
	// RoomIdle and TournamentIdle are how long a venue lasts with nothing happening.
	RoomIdle, TournamentIdle time.Duration
	// MaxSpectators is the most that a venue can hold, whatever the operator allows.
	MaxSpectators int
	// AudienceDelay gathers the comings and goings of a crowd into one update.
	AudienceDelay time.Duration
	// StartsWhileAway lets a match start although a ready player is away.
	StartsWhileAway bool
	// TradesNeedTeams means that traders bring a team to be ready.
	TradesNeedTeams bool
	// UnnamedForfeits lets a forfeit leave out its match's token.
	UnnamedForfeits bool
	// StoresFarewells is for clients that have no other way to learn, after a
	// restart, that they were put out.
	StoresFarewells bool
	// HostAlwaysCloses is for clients that send room_close on leaving the first
	// seat, even of another's room, and would show the refusal.
	HostAlwaysCloses bool
	// StandInsClose lets whoever stands in for an organiser close the tournament at any time.
	StandInsClose bool
	// ConfusesRoomWithTournament is for clients that would take a new room for
	// their finished tournament's, and drop it after one battle.
	ConfusesRoomWithTournament bool
}

// Runner runs one match: it is the referee of a battle, or the decider of a
// sitting. It sends each audience its lines, and ends the match with the table's
// Finish. Its exported fields are stored with the match.
type Runner interface {
	// Announce starts the match for everyone at the table.
	Announce()
	// Show tells new watchers the match from its start, if CanShow.
	Show(watchers ...*Member)
	CanShow() bool
	// RelayRun reports a battle that the relay itself plays through. Its clock
	// deals with absence, its replay can be fetched, and no kick can void it.
	RelayRun() bool

	// Reported is called once the match's Reports has side's.
	Reported(side int)
	Concede(side int, ending link.Ending)
	// CallOff ends the match with no result.
	CallOff()
	// Void ends a match that damage has spoilt. Recall may not have been called.
	Void()

	PresenceChanged()
	// Deadlines are those that the table's state shows.
	Deadlines() []protocol.Deadline
	// RetellDeadlines follows a change in the wall times that they fall at.
	RetellDeadlines()
	// Due is when Tick must next be called, or zero.
	Due() time.Time
	Tick()

	// Recall follows what the table's Store was given, in any order, to where the
	// match stood. It says nothing.
	Recall(log [][]byte) error
	// Hold stops the clocks until both players are back, or until a time.
	Hold(until time.Time)
}

// TournamentDialect is a dialect's part in one tournament: how its matches are
// called, and how its members are told.
type TournamentDialect interface {
	// Open gives a new tournament its codes, and shows it to its organiser, who may be nil.
	Open(organiser *Member)
	// Check says what is wrong with a stored tournament.
	Check() error
	Format() (format bracket.Format, bestOf int)
	MaxEntrants() int
	// Seed puts the entrants in order, best first.
	Seed(ids []string)
	CanBan() bool
	// Holds reports whether an absent member keeps their place past SeatHold.
	Holds(m *Member) bool

	// CallMatches opens tables for the matches that can be played now. It follows each change.
	CallMatches()
	// Call gives the message that calls someone to a table.
	Call(at *Table) protocol.TourMatch
	// BattleOver follows a result that the bracket has taken.
	BattleOver(at *Table, match bracket.Match)
	// PlayAgain follows a void battle.
	PlayAgain(at *Table)
	TableClosing(at *Table)
	// SeatWatchers follows each change, and Welcome each joiner. Either may give
	// idle members a table to watch.
	SeatWatchers()
	Welcome(m *Member)
	// Remind tells a member who has resumed how their last match ended, if they
	// cannot see that for themselves. It gives what they hold of the present one.
	Remind(m *Member, resumed Resumption) Resumption

	// TellCodes tells the organisers the codes that admit.
	TellCodes()
	// Publish tells the members what has changed, and a newcomer, who may be nil,
	// the whole state.
	Publish(newcomer *Member)
	// Due is when Publish must next be called, or zero.
	Due() time.Time
}
