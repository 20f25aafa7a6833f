package bot

import (
	"context"

	"linklings/online/client"
	"linklings/online/protocol"
)

// Queue searches for a battle with random teams, and returns when one has begun.
// It takes the relay's bot as soon as that is offered.
func (b *Bot) Queue(ctx context.Context) error {
	b.past = b.Client.State().Match
	for {
		s, err := b.Client.Await(ctx, func(s client.State) bool {
			return s.Status == client.Online && (s.Match != b.past || !s.Search.Waiting() || s.Search.Bot != "")
		})
		switch {
		case err != nil:
			return err
		case s.Match != b.past:
			return nil
		case s.Search.Waiting():
			err = b.request(ctx, protocol.QueueBot{})
		default:
			err = b.request(ctx, protocol.QueueJoin{Profile: b.Profile})
		}
		if err != nil {
			return err
		}
	}
}
