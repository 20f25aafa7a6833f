package client

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// LeaveCart uploads a cart's file, or what the relay still lacks of it, and gives
// what a RoomCreate or TourCreate names it by. It tells progress the bytes that the relay has.
func (c *Client) LeaveCart(ctx context.Context, title, author string, file []byte, progress func(bytes int64)) (protocol.LeftCart, error) {
	sum := sha256.Sum256(file)
	part := protocol.CartUpload{SHA256: hex.EncodeToString(sum[:]), Size: len(file)}
	for {
		stored, err := insist[protocol.CartStored](ctx, c, part)
		if err != nil {
			return protocol.LeftCart{}, err
		}
		if stored.Bytes > len(file) || part.Data != nil && stored.Bytes == part.Offset {
			return protocol.LeftCart{}, Garbled
		}
		progress(int64(stored.Bytes))
		if stored.Bytes == len(file) {
			return protocol.LeftCart{CartOffer: protocol.CartOffer{Title: title, Author: author, Size: len(file)}, SHA256: part.SHA256}, nil
		}
		part.Offset, part.Data = stored.Bytes, file[stored.Bytes:min(stored.Bytes+protocol.PartSize, len(file))]
	}
}

// CartOffer asks what was left for the joiners of a room or tournament. It is for
// one who is inside already, since others read it in the venue's entry.
func (c *Client) CartOffer(ctx context.Context, code string) (protocol.CartOffer, error) {
	return answer[protocol.CartOffer](ctx, c, protocol.CartQuery{Code: code})
}

// FetchCart gets the file on offer where a code leads, and tells progress the bytes
// that have come. Only its size has been checked.
func (c *Client) FetchCart(ctx context.Context, code string, offer protocol.CartOffer, progress func(bytes int64)) ([]byte, error) {
	file := make([]byte, 0, offer.Size)
	for len(file) < offer.Size {
		part, err := insist[protocol.CartPart](ctx, c, protocol.CartFetch{Code: code, Offset: len(file)})
		if err != nil {
			return nil, err
		}
		if part.Offset != len(file) || len(part.Data) == 0 || len(file)+len(part.Data) > offer.Size {
			return nil, Garbled
		}
		file = append(file, part.Data...)
		progress(int64(len(file)))
	}
	return file, ctx.Err()
}

// insist asks until there is an answer, through lost connections and a busy relay.
func insist[T wire.Message](ctx context.Context, c *Client, request wire.Message) (T, error) {
	for {
		found, err := answer[T](ctx, c, request)
		if !errors.Is(err, Offline) && !RefusedFor(err, protocol.RateLimited) {
			return found, err
		}
		// The predicate runs outside the lock, and Status lags a moment behind a lost line.
		if _, err := c.Await(ctx, func(s State) bool { return s.Status == Online && c.connected() }); err != nil {
			return found, err
		}
	}
}

func (c *Client) connected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.line != nil && c.line.synced
}
