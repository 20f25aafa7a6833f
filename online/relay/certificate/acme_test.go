package certificate

import (
	"bytes"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// downAuthority takes the place of the network, and counts the calls.
type downAuthority struct{ calls atomic.Int32 }

func (d *downAuthority) RoundTrip(*http.Request) (*http.Response, error) {
	d.calls.Add(1)
	return nil, errors.New("no route")
}

func TestAFailedOrderIsTriedAgainSeldomAndNeverForACaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		issuer, err := NewACME(t.TempDir(), "relay.test", "https://authority.test/dir", slog.New(slog.NewTextHandler(&log, nil)))
		must(t, err)
		authority := new(downAuthority)
		issuer.manager.Client.HTTPClient = &http.Client{Transport: authority}
		go issuer.Keep(t.Context())
		for range 3 * 60 {
			time.Sleep(time.Minute)
			synctest.Wait()
			if _, err := issuer.Get(&tls.ClientHelloInfo{ServerName: "relay.test"}); !errors.Is(err, errNotIssued) {
				t.Fatalf("a caller got %v", err)
			}
		}
		const tries = 7 // at minutes 0, 2, 6, 14, 30, 62 and 122
		if calls := authority.calls.Load(); calls != tries || strings.Count(log.String(), "port 443") != tries {
			t.Errorf("called %d times, and logged:\n%s", calls, &log)
		}
	})
}
