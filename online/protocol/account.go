package protocol

// The routes for accounts, which need HTTPS. Both take a POST of JSON, and fail with status
// 400 or more and an HTTPError.
const (
	// AccountPath takes a NewAccount and gives an Account.
	AccountPath = "/accounts"
	// TicketPath takes a NewTicket, with the two headers, and gives a Ticket.
	TicketPath = "/lobby/ticket"

	AccountHeader = "X-Sync-Account"
	TokenHeader   = "X-Sync-Token"
)

// NewAccount claims a name that passes ValidName.
type NewAccount struct {
	Name string `json:"name"`
	// Token is for a client that draws its own, as crypto/rand.Text does. It can
	// then ask again if the answer is lost, and is given the account that has it.
	Token string `json:"token,omitempty" wire:"max=64"`
}

// Account is a claimed name. The relay keeps only a hash of the device token.
type Account struct {
	ID    string `json:"account" wire:"max=40"`
	Name  string `json:"name" wire:"max=128"`
	Token string `json:"token" wire:"max=64"`
}

// NewTicket may ask for a name other than the account's, if nobody else owns it.
type NewTicket struct {
	DisplayName string `json:"displayName,omitempty"`
}

// Ticket goes in one Hello, within a minute.
type Ticket struct {
	Ticket    string `json:"ticket"`
	ExpiresAt int64  `json:"expiresAt"` // Unix milliseconds
}

// HTTPError is the body of a failure.
type HTTPError struct {
	Error Reason `json:"error"`
}
