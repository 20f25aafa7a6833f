package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"

	"linklings/online/protocol"
)

// shake speaks TLS to the relay itself, and closes plain if that fails.
func (c *Client) shake(ctx context.Context, plain net.Conn, config *tls.Config) (net.Conn, error) {
	conn := tls.Client(plain, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		plain.Close()
		if distrust, ok := errors.AsType[Fault](err); ok && slices.Contains([]Fault{KeyChanged, CertificateExpired, CertificateEarly}, distrust) {
			return nil, distrust
		}
		return nil, fmt.Errorf("%w: %w", NotARelay, err)
	}
	// Only a finished handshake proves that the relay holds the key.
	certificates := conn.ConnectionState().PeerCertificates
	if c.vouched(certificates) {
		c.noteVouched()
		return conn, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.memory.Pin = protocol.PinOf(certificates[0])
	return conn, nil
}

func (c *Client) noteVouched() {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := &c.memory
	m.Vouched, m.Pin, m.FormerPin = true, "", cmp.Or(m.Pin, m.FormerPin)
}

// tlsConfig accepts only the relay that the invite or the memory names.
func (c *Client) tlsConfig() *tls.Config {
	c.mu.Lock()
	known := c.memory
	c.mu.Unlock()
	protocols := []string{protocol.ALPN, "http/1.1"}
	if pin := c.config.Invite.Pin; pin != "" {
		protocols = append(protocols, protocol.PinALPN(pin))
	}
	return &tls.Config{
		ServerName: c.config.Invite.Host,
		MinVersion: tls.VersionTLS13,
		NextProtos: protocols,
		// VerifyConnection replaces the usual check, which knows nothing of pins.
		InsecureSkipVerify: true,
		VerifyConnection: func(s tls.ConnectionState) error {
			if protocol.PinOf(s.PeerCertificates[0]) == known.Pin || c.vouched(s.PeerCertificates) {
				return nil
			}
			if err := c.checkDates(s.PeerCertificates); err != nil {
				return err
			}
			if firstUse := known.Pin == "" && !known.Vouched; firstUse {
				return nil
			}
			return KeyChanged
		},
	}
}
