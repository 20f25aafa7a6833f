package relay

import (
	"crypto/tls"
	"fmt"
	"net"
	"slices"
	"strconv"

	"linklings/online/protocol"
	"linklings/online/relay/certificate"
)

// CertificateSource says where the certificate for a relay's name comes from.
// With neither files nor a directory, the relay has only its own.
type CertificateSource struct {
	// ChainFile and KeyFile are PEM, and are read again when they change.
	ChainFile, KeyFile string
	// ACMEDirectory is the authority that issues and renews it.
	ACMEDirectory string
}

// certificates are what a relay shows. Every pin that it hands out is of its own
// certificate, which it shows to whoever asks by that pin. So an invite outlasts
// any other certificate's coming, renewal and expiry.
type certificates struct {
	own tls.Certificate
	pin string
	// named is nil if there is only the relay's own.
	named interface {
		Get(*tls.ClientHelloInfo) (*tls.Certificate, error)
		VouchedFor(host string) bool
	}
}

func (r *Relay) loadCertificates(source CertificateSource, host string) (*certificates, error) {
	own, err := r.ownCertificate()
	if err != nil {
		return nil, err
	}
	c := &certificates{own: own, pin: protocol.PinOf(own.Leaf)}
	switch {
	case source.ACMEDirectory != "":
		c.named, err = certificate.NewACME(r.dir, host, source.ACMEDirectory, r.log)
	case source.ChainFile != "":
		c.named, err = certificate.Read(source.ChainFile, source.KeyFile, r.log)
	}
	if err != nil {
		return nil, fmt.Errorf("setting up the certificate: %w", err)
	}
	return c, nil
}

func (c *certificates) vouchedFor(host string) bool {
	return c.named != nil && c.named.VouchedFor(host)
}

func (c *certificates) tlsConfig() *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS12,
		NextProtos: []string{protocol.ALPN, "http/1.1", certificate.ChallengeProtocol},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			if c.named == nil || slices.Contains(hello.SupportedProtos, protocol.PinALPN(c.pin)) {
				return &c.own, nil
			}
			return c.named.Get(hello)
		},
	}
}

// keepIssued starts ACME, if that is in use. The authority calls on one port only, so
// unless players use that too, the relay listens there as well as on game.
func (r *Relay) keepIssued(c *certificates, game net.Listener, publicPort int) {
	issued, used := c.named.(*certificate.ACME)
	if !used {
		return
	}
	bound := game.Addr().(*net.TCPAddr)
	if bound.Port != certificate.ChallengePort && publicPort != certificate.ChallengePort {
		listener, err := net.Listen("tcp", net.JoinHostPort(bound.IP.String(), strconv.Itoa(certificate.ChallengePort)))
		if err == nil {
			r.serve(listener, c.tlsConfig())
			r.log.Info("listening for the certificate authority too", "acme", listener.Addr().String())
		} else {
			r.log.Warn("the certificate authority calls on port 443, so forward that to the relay's port", "error", err)
		}
	}
	go issued.Keep(r.ctx) // not waited for: an order cannot be interrupted, and may take minutes
}
