package socket

import (
	"crypto/tls"
	"net"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

// dribble writes a few bytes at a time. Over a pipe, each piece is its own read.
type dribble struct {
	net.Conn
	piece int
}

func (d dribble) Write(data []byte) (int, error) {
	for piece := range slices.Chunk(data, d.piece) {
		if _, err := d.Conn.Write(piece); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func goOn() bool { return true }

func TestLinesArriveWholeHoweverTheyAreCut(t *testing.T) {
	keyed := httptest.NewUnstartedServer(nil)
	keyed.StartTLS()
	keyed.Close()
	want := []string{"first", strings.Repeat("long", 10000), "a", "b", "last"}
	for _, secure := range []*tls.Config{nil, {Certificates: keyed.TLS.Certificates, SessionTicketsDisabled: true}} {
		for _, piece := range []int{1, 7, 512, 513, 1 << 20} {
			near, far := net.Pipe()
			go func() {
				var client net.Conn = dribble{far, piece}
				if secure != nil {
					client = tls.Client(client, &tls.Config{InsecureSkipVerify: true})
				}
				_, _ = client.Write([]byte(strings.Join(want, "\n") + "\nunfinished")) // a failure shows below
				_ = client.Close()
			}()
			pool := NewPool(1 << 10)
			var got []string
			ended := make(chan struct{})
			pool.Wrap(near, secure).Read(Reader{Unit: 1 << 10, Pace: goOn, End: func() { close(ended) }, Take: func(line []byte) bool {
				got = append(got, string(line))
				return true
			}})
			<-ended
			if pool.Close(); !slices.Equal(got, want) {
				t.Errorf("TLS %v, in pieces of %d: got %.20q", secure != nil, piece, got)
			}
		}
	}
}

func TestRequestsThatBlockHoldUpNoOther(t *testing.T) {
	pool := NewPool(1 << 10)
	defer pool.Close()
	const count = 3 * spareWorkers
	begun, release, ended := make(chan string), make(chan struct{}), make(chan bool)
	for range count {
		near, far := net.Pipe()
		pool.Wrap(near, nil).Read(Reader{Unit: 1 << 10, Pace: goOn, End: func() { ended <- true }, Take: func(line []byte) bool {
			begun <- string(line)
			<-release
			return false
		}})
		if _, err := far.Write([]byte("wait\n")); err != nil {
			t.Fatal(err)
		}
		if line := <-begun; line != "wait" {
			t.Fatalf("got %q", line)
		}
	}
	close(release)
	for range count {
		<-ended
	}
}
