package protocol

import (
	"slices"
	"strings"
)

// Rename changes the sender's name wherever they are, and their account's with it.
// The answer is Renamed, or BadName or NameTaken. Refereed.
type Rename struct {
	Name string `json:"name"`
}

// Renamed tells a client the name that it now goes by. It also comes unasked, when
// another device renames the account, or a guest's name is claimed. Refereed.
type Renamed struct {
	Name string `json:"name" wire:"required,max=128"`
}

// Recover asks for the Account that a recovery code belongs to. The session stays
// whose it is. The refusal is NotFound. Refereed.
type Recover struct {
	Code string `json:"code" wire:"max=128"`
}

// A token is in base 32.
const tokenAlphabet, tokenLength = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 26

// RecoveryCode is the account's token, grouped to be written down.
func (a Account) RecoveryCode() string {
	var groups []string
	for group := range slices.Chunk([]byte(a.Token), 5) {
		groups = append(groups, string(group))
	}
	if last := len(groups) - 1; last > 0 && len(groups[last]) == 1 {
		groups = append(groups[:last-1], groups[last-1]+groups[last])
	}
	return strings.Join(groups, "-")
}

// TokenOf reads a recovery code as it was typed, and reports whether it could be one.
func TokenOf(code string) (string, bool) {
	token := strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(strings.TrimSpace(code)))
	return token, len(token) == tokenLength && strings.Trim(token, tokenAlphabet) == ""
}

// Type implements wire.Message.
func (Rename) Type() string  { return "rename" }
func (Renamed) Type() string { return "renamed" }
func (Recover) Type() string { return "recover" }
func (Account) Type() string { return "account" }
