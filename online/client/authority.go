package client

import (
	"crypto/x509"
	"time"
)

// vouchedAt reports whether an authority's word settles, at a time, who the relay is.
// It does for an invite with no pin, even to a relay that once had a key of its own.
func (c *Client) vouchedAt(chain []*x509.Certificate, when time.Time) bool {
	if c.config.Invite.Pin != "" {
		return false
	}
	options := x509.VerifyOptions{DNSName: c.config.Invite.Host, CurrentTime: when, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	_, err := chain[0].Verify(options)
	return err == nil
}

func (c *Client) vouched(chain []*x509.Certificate) bool { return c.vouchedAt(chain, time.Now()) }

// checkDates gives the fault of a chain that is not vouched for only because of the
// date. A forgery that is also out of date must not pass for an honest lapse.
func (c *Client) checkDates(chain []*x509.Certificate) error {
	now := time.Now()
	for _, certificate := range chain[:min(len(chain), longestChain)] {
		switch {
		case now.After(certificate.NotAfter) && c.vouchedAt(chain, certificate.NotAfter):
			return CertificateExpired
		case now.Before(certificate.NotBefore) && c.vouchedAt(chain, certificate.NotBefore):
			return CertificateEarly
		}
	}
	return nil
}

// longestChain bounds the work that a relay can ask of checkDates.
const longestChain = 5
