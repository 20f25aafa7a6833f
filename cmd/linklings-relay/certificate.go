package main

import (
	"errors"
	"os"
	"path/filepath"

	"linklings/online/relay"
)

type certificateFlags struct {
	ACME          bool   `name:"acme" xor:"certificate" help:"Get and renew a certificate for --public-address, accepting the authority's terms. It must reach the relay on TCP port 443."`
	ACMEDirectory string `name:"acme-directory" default:"${letsEncrypt}" placeholder:"URL" help:"The authority (default Let's Encrypt)."`
	TLSCert       string `name:"tls-cert" type:"existingfile" and:"tls" xor:"certificate" placeholder:"FILE" help:"Your own certificate chain, as PEM. It is read again when it changes."`
	TLSKey        string `name:"tls-key" type:"existingfile" and:"tls" placeholder:"FILE" help:"Its private key, as PEM."`
}

// The unit's names for the files that systemd reads as root.
const (
	chainCredential = "linklings-relay.tls-cert"
	keyCredential   = "linklings-relay.tls-key"
)

func (f certificateFlags) source(publicAddress string) (relay.CertificateSource, error) {
	switch {
	case f.ACME && publicAddress == "":
		return relay.CertificateSource{}, errors.New("--acme needs --public-address, the name to get a certificate for")
	case f.ACME:
		return relay.CertificateSource{ACMEDirectory: f.ACMEDirectory}, nil
	case f.TLSCert != "":
		return relay.CertificateSource{ChainFile: f.TLSCert, KeyFile: f.TLSKey}, nil
	}
	return systemdCredentials(), nil
}

// systemdCredentials names both files if either is there, so that a missing one is reported.
func systemdCredentials() relay.CertificateSource {
	dir := os.Getenv("CREDENTIALS_DIRECTORY")
	chain, key := filepath.Join(dir, chainCredential), filepath.Join(dir, keyCredential)
	_, chainErr := os.Stat(chain)
	_, keyErr := os.Stat(key)
	if dir == "" || chainErr != nil && keyErr != nil {
		return relay.CertificateSource{}
	}
	return relay.CertificateSource{ChainFile: chain, KeyFile: key}
}
