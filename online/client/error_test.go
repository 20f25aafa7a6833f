package client

import (
	"testing"

	"github.com/BurntSushi/toml"
)

func TestEveryRefusalHasItsSentence(t *testing.T) {
	var text struct {
		Online struct{ Refused, Fault map[string]string }
	}
	if _, err := toml.DecodeFile("../../assets/editions/common/text/en/online.toml", &text); err != nil {
		t.Fatal(err)
	}
	for _, reason := range wordedReasons() {
		if text.Online.Refused[string(reason)] == "" {
			t.Errorf("no words for %s", reason)
		}
	}
	for _, fault := range []Fault{Unreachable, NotARelay, KeyChanged, CertificateExpired, CertificateEarly, Outdated, Offline, Unanswered, Garbled} {
		if text.Online.Fault[string(fault)] == "" {
			t.Errorf("no words for %s", fault)
		}
	}
}
