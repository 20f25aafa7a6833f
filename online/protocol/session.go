package protocol

// Hello opens a session. The answer is a Welcome; a classic client also gets a
// LobbyList.
type Hello struct {
	Name string `json:"name"`
	// Ticket, from TicketPath, makes the session verified. One that is spent or
	// unknown is passed over, and the client is a guest.
	Ticket string `json:"ticket,omitempty"`
	// Device is a random key that the game keeps for this relay. Mutes, blocks and
	// bans know a guest again by it. Refereed.
	Device string `json:"device,omitempty" wire:"max=64"`
	// EngineVersion is battle.EngineVersion for a refereed client. One that
	// differs from the relay's gets UpgradeRequired.
	EngineVersion string   `json:"engineVersion"`
	Features      []string `json:"features,omitempty" wire:"max=32,each=40"`
	// Protocol is absent in version 2. Later ones get UpgradeRequired.
	Protocol int `json:"protocol,omitempty"`
}

// Resume takes up a session on a new connection. The answer is a Welcome, then
// all that describes where the client is, as if it had just joined: TourCodes,
// TourState and TourMatch or TourMatchSpectate; then RoomState; and in a match
// its start message, and BattleStep or RoomReplay. One who was put out meanwhile
// gets the RoomClosed or TourClosed. After a Refusal, send Hello on the same
// connection. An advert survives; a refereed client asks for the lobby again.
type Resume struct {
	Session string `json:"session"`
	// Ack is the highest RoomMsg.Seq received, or in a refereed battle the step held.
	Ack int `json:"ack"`
	// Match is the token of the match that the client holds in memory. If it is
	// the live one, the client is told what came after Ack. Otherwise (leave it
	// out after a relaunch) it is told the match from its start. Refereed.
	Match string `json:"match,omitempty" wire:"max=40"`
	// Features are as in the Hello.
	Features []string `json:"features,omitempty" wire:"max=32,each=40"`
}

// Welcome answers Hello and Resume.
type Welcome struct {
	// Session is the secret to resume with. It lasts two minutes past a dropped
	// connection, and for a refereed entrant as long as the tournament runs.
	Session     string `json:"session" wire:"required,max=64"`
	You         Self   `json:"you" wire:"required"`
	ServerTime  Time   `json:"serverTime"`
	HeartbeatMS int    `json:"heartbeatMs" wire:"min=0,max=600000"`
	Resumed     bool   `json:"resumed"`
	// Features are those granted.
	Features []string `json:"features,omitempty" wire:"max=32,each=40"`
	// HTTPSPort is the invite's port, which serves accounts and tickets too. Refereed.
	HTTPSPort int `json:"httpsPort,omitempty" wire:"min=0,max=65535"`
	// Decider is the public key that signs the relay's rulings on trades, in
	// hexadecimal. Refereed.
	Decider string `json:"decider,omitempty" wire:"max=64"`
	// Inside is, on a resume, the code of the room or tournament whose state
	// follows. Without it the client is in none. Refereed.
	Inside string     `json:"inside,omitempty" wire:"max=6"`
	Queues QueueTerms `json:"queues,omitzero"`
}

// Self is the client's own identity. A guest who asked for an account's name is
// given another.
type Self struct {
	Person
	Account string `json:"account,omitempty" wire:"max=40"`
}

// Ping asks for a Pong with the same T. Either end may send it.
type Ping struct {
	T int64 `json:"t"`
}

// Pong answers a Ping.
type Pong Ping

// UpgradeRequired ends a connection that the relay cannot serve. Do not retry.
type UpgradeRequired struct {
	Protocol int    `json:"protocol"`
	Text     string `json:"text" wire:"max=160"`
	// EngineVersion is the one that the relay referees. Whichever of the two is
	// older must update. Refereed.
	EngineVersion string `json:"engineVersion,omitempty" wire:"max=64"`
}

// Goodbye says why the relay is about to close the connection. After Stopping
// or RelayFull, reconnect and resume; after any other, do not.
type Goodbye struct {
	Reason Reason `json:"reason" wire:"max=64"`
}

// Type implements wire.Message.
func (Hello) Type() string           { return "lobby_hello" }
func (Resume) Type() string          { return "resume" }
func (Welcome) Type() string         { return "lobby_welcome" }
func (Ping) Type() string            { return "ping" }
func (Pong) Type() string            { return "pong" }
func (UpgradeRequired) Type() string { return "upgrade_required" }
func (Goodbye) Type() string         { return "goodbye" }
