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

func (c *Client) dialTLS(ctx context.Context) (net.Conn, error) {
	plain, err := new(net.Dialer).DialContext(ctx, "tcp", c.config.Invite.Address())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", Unreachable, err)
	}
	conn := tls.Client(plain, c.tlsConfig())
	if err := conn.HandshakeContext(ctx); err != nil {
		plain.Close()
		if errors.Is(err, KeyChanged) {
			return nil, KeyChanged
		}
		return nil, fmt.Errorf("%w: %w", NotARelay, err)
	}
	// Only a finished handshake proves that the relay holds the key.
	certificates := conn.ConnectionState().PeerCertificates
	c.mu.Lock()
	defer c.mu.Unlock()
	if m := &c.memory; c.vouched(certificates) {
		m.Vouched, m.Pin, m.FormerPin = true, "", cmp.Or(m.Pin, m.FormerPin)
	} else {
		m.Pin = protocol.PinOf(certificates[0])
	}
	return conn, nil
}

// tlsConfig serves the HTTPS port too, so a device token reaches only its issuer.
func (c *Client) tlsConfig() *tls.Config {
	c.mu.Lock()
	known := c.memory
	c.mu.Unlock()
	return &tls.Config{
		ServerName: c.config.Invite.Host,
		MinVersion: tls.VersionTLS13,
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
