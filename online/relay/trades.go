package relay

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"linklings/link/ruling"
	"linklings/online/protocol"
	"linklings/online/relay/internal/folder"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// loadSigningKey gives the key that is the relay's identity as a decider of
// trades, and makes it the first time. It has a file of its own, so that it
// outlasts both the database and the certificate.
func loadSigningKey(dir string) (ed25519.PrivateKey, error) {
	path := filepath.Join(dir, folder.SigningKey)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeSigningKey(path); err != nil {
			return nil, fmt.Errorf("making the relay's signing key: %w", err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the relay's signing key: %w", err)
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes) // nil on an error
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s holds no Ed25519 key: restore it from a backup, or delete it to sign trades with a new one", path)
}

func makeSigningKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	return writeSecrets(path, &pem.Block{Type: "PRIVATE KEY", Bytes: private})
}

// queryTrade leaves a trade that is still open unanswered: its room will say.
func (c *connection) queryTrade(m protocol.TradeQuery) error {
	r := c.relay
	open := false
	r.venues.Visit(refereed.RoomOfTrade(m.Trade), func(v *venue.Venue) { open = refereed.TradeOpen(v, m.Trade) })
	// Its ruling may have been given but not yet stored.
	if err := r.store.Wait(r.ctx); err != nil {
		return storageRefusal(err)
	}
	stored, err := r.store.Ruling(m.Trade, r.signingKey)
	switch {
	case err == nil:
		c.reply(protocol.TradeOutcome(stored))
	case !errors.Is(err, store.ErrNotFound):
		return err
	case !open:
		return refusal(protocol.TradeUnknown)
	}
	return nil
}

// remindOfTrades stores again those of the relay's own rulings that it has lost.
func (c *connection) remindOfTrades(m protocol.TradeRemind) error {
	r, name := c.relay, ruling.Name(c.relay.signingKey)
	var lost []store.Write
	for _, offered := range m.Rulings {
		known, err := r.store.HasRuling(offered, r.signingKey)
		switch {
		case err != nil:
			return err
		case known:
		case offered.Decider != name || !offered.Valid():
			return refusal(protocol.BadRequest)
		default:
			lost = append(lost, store.PutRuling(offered))
		}
	}
	if len(lost) == 0 {
		return nil
	}
	if err := r.store.Wait(r.ctx, lost...); err != nil {
		return storageRefusal(err)
	}
	return nil
}
