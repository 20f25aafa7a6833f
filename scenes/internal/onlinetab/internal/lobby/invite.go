package lobby

import (
	"strings"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// askInvite takes an invite or, once connected, a bare code too.
func askInvite(f *game.Frame, conn *connection.Connection) {
	title := f.T("online.invite.ask")
	if conn.Client != nil {
		title = f.T("online.invite.ask_code")
	}
	// An entry's check runs on a later tick, so it cannot keep this frame.
	problems := map[error]string{}
	for _, err := range []error{protocol.ErrInviteAddress, protocol.ErrInviteCode, protocol.ErrInvitePin} {
		problems[err] = connection.InviteProblem(f, err)
	}
	isCode := func(text string) bool { return conn.Client != nil && !strings.ContainsAny(text, ".:/") }
	f.Push(game.NewEntry(game.Entry{
		Title: title, Secret: conn.App.Options.StreamerMode,
		Check: func(text string) string {
			_, err := protocol.ParseInvite(text)
			if _, ok := protocol.CleanCode(text); isCode(text) && !ok {
				err = protocol.ErrInviteCode
			}
			return problems[err]
		},
		Done: func(f *game.Frame, text string) {
			if isCode(text) {
				conn.Invite.Code, _ = protocol.CleanCode(text)
				return
			}
			conn.Follow(f, text)
		},
	}))
}
