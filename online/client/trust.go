package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"

	"linklings/online/protocol"
)

// shake speaks TLS to the relay itself, and closes plain if that fails.
func (c *Client) shake(ctx context.Context, plain net.Conn, config *tls.Config) (net.Conn, error) {
	conn := tls.Client(plain, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		plain.Close()
		if errors.Is(err, KeyChanged) {
			return nil, KeyChanged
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
	return &tls.Config{
		ServerName: c.config.Invite.Host,
		MinVersion: tls.VersionTLS13,
		NextProtos: []string{protocol.ALPN, "http/1.1"},
		// VerifyConnection replaces the usual check, which knows nothing of pins.
		InsecureSkipVerify: true,
		VerifyConnection: func(s tls.ConnectionState) error {
			firstUse := known.Pin == "" && !known.Vouched
			if firstUse || protocol.PinOf(s.PeerCertificates[0]) == known.Pin || c.vouched(s.PeerCertificates) {
				return nil
			}
			return KeyChanged
		},
	}
}

// vouched reports whether an authority's word settles who the relay is. It does
// for an invite with no pin, even to a relay that once had a key of its own.
func (c *Client) vouched(chain []*x509.Certificate) bool {
	if c.config.Invite.Pin != "" {
		return false
	}
	options := x509.VerifyOptions{DNSName: c.config.Invite.Host, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	_, err := chain[0].Verify(options)
	return err == nil
}
