package protocol

import (
	"slices"
	"strings"

	"linklings/battle/names"
)

// All of talk is for refereed clients. A person's chat is that of their room or
// tournament, or else the lobby's.

const (
	// MaxChat is the cap on a line, in characters as [names.Cut] counts them.
	MaxChat = 200
	// ChatKept is how many lines a chat remembers.
	ChatKept = 50
)

// CleanChat gives a line as the relay shows it, and whether it is one: not empty, and not too long.
func CleanChat(text string) (string, bool) {
	const longest = 8 * MaxChat // in bytes
	if len(text) > longest {
		return "", false
	}
	text = normalise(names.Visible(strings.Join(strings.Fields(text), " ")))
	return text, text != "" && len(text) <= longest && names.Cut(text, MaxChat) == text
}

// Phrases lists what can be said without typing. Each reader sees one in their own language.
func Phrases() []string {
	return slices.Concat(Emotes(), []string{"yes", "no", "one_moment", "again", "bye"})
}

// ChatFollow says what the sender wants to be sent, until the next one or a
// restart of the relay. The answer is ChatLog.
type ChatFollow struct {
	// NoChat stops all lines but a tournament's announcements.
	NoChat       bool `json:"noChat,omitempty"`
	NoChallenges bool `json:"noChallenges,omitempty"`
	// Lobby asks for the lobby's lines, which come only while it is set.
	Lobby bool `json:"lobby,omitempty"`
}

// ChatLog is the latest lines of the client's chat, oldest first.
type ChatLog struct {
	// Place is the code of the room or tournament, or "" for the lobby.
	Place string `json:"place,omitempty" wire:"max=6"`
	// Closed is set for a lobby that has no chat.
	Closed bool `json:"closed,omitempty"`
	// Withheld is set for a player in a battle, who is given only the two players'
	// lines. Ask again afterwards for the rest.
	Withheld bool       `json:"withheld,omitempty"`
	Lines    []ChatLine `json:"lines,omitempty" wire:"max=50"`
}

// ChatSay says a Text or one of the Phrases. Only an owner or organiser may Announce.
type ChatSay struct {
	Text     string `json:"text,omitempty"`
	Phrase   string `json:"phrase,omitempty" wire:"max=16"`
	Announce bool   `json:"announce,omitempty"`
}

// ChatLine goes to all who may hear it, its speaker included.
type ChatLine struct {
	// Number rises from line to line.
	Number int64  `json:"number"`
	Place  string `json:"place,omitempty" wire:"max=6"`
	From   Person `json:"from"`
	At     Time   `json:"at"`
	// Text may have any visible character, markup included.
	Text     string `json:"text,omitempty" wire:"max=1600"`
	Phrase   string `json:"phrase,omitempty" wire:"max=16"`
	Announce bool   `json:"announce,omitempty"`
}

// PeoplePageSize is how many a PeoplePage holds.
const PeoplePageSize = 30

// PeopleQuery asks for a PeoplePage, from 0, of those whose names begin with Prefix.
type PeopleQuery struct {
	Prefix string `json:"prefix,omitempty" wire:"max=128"`
	Page   int    `json:"page,omitempty" wire:"min=0"`
}

// PeoplePage is some of those who are online, by name. It is never sent unasked.
type PeoplePage struct {
	Page   int        `json:"page"`
	Total  int        `json:"total"`
	People []Presence `json:"people,omitempty" wire:"max=30"`
}

// Presence is someone who is online.
type Presence struct {
	Person
	// Busy is set while they are in a room or tournament.
	Busy bool `json:"busy,omitempty"`
	// Unwilling is set if they take no challenge from the asker.
	Unwilling bool `json:"unwilling,omitempty"`
}

// Challenge offers the free seat of the sender's room to someone, and keeps it
// for them for two minutes. They are sent Challenged.
type Challenge struct {
	ID string `json:"id" wire:"max=40"`
}

// Challenged offers a seat. RoomJoin takes it, and ChallengeDecline refuses it.
type Challenged struct {
	Entry Entry `json:"entry"`
	Until Time  `json:"until"`
}

// ChallengeDecline gives up the seat that is kept for the sender. The room's owner is sent ChallengeDeclined.
type ChallengeDecline struct {
	Code string `json:"code" wire:"max=40"`
}

// ChallengeDeclined says who will not take the seat.
type ChallengeDeclined struct {
	By Person `json:"by"`
}

// Type implements wire.Message.
func (ChatFollow) Type() string        { return "chat_follow" }
func (ChatLog) Type() string           { return "chat_log" }
func (ChatSay) Type() string           { return "chat_say" }
func (ChatLine) Type() string          { return "chat_line" }
func (PeopleQuery) Type() string       { return "people_query" }
func (PeoplePage) Type() string        { return "people_page" }
func (Challenge) Type() string         { return "challenge" }
func (Challenged) Type() string        { return "challenged" }
func (ChallengeDecline) Type() string  { return "challenge_decline" }
func (ChallengeDeclined) Type() string { return "challenge_declined" }
