package rounds

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"
)

// pair gives the relay's end of a connection, and the player's.
func pair(t *testing.T) (ours, theirs net.Conn) {
	t.Helper()
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	theirs, err = net.Dial("tcp", tcp.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	ours, err = Listener(tcp).Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = ours.Close(), theirs.Close() })
	return ours, theirs
}

func TestMoreThanTheSystemHoldsIsEchoedWhole(t *testing.T) {
	ours, theirs := pair(t)
	if ours.RemoteAddr().String() != theirs.LocalAddr().String() {
		t.Errorf("the peer is %v, want %v", ours.RemoteAddr(), theirs.LocalAddr())
	}
	sent := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	go func() {
		_, _ = theirs.Write(sent) // a failure shows below
		_ = theirs.(*net.TCPConn).CloseWrite()
	}()
	go func() {
		all, _ := io.ReadAll(ours)
		_, _ = ours.Write(all)
		_ = ours.Close()
	}()
	if got, err := io.ReadAll(theirs); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("got %d bytes of %d back: %v", len(got), len(sent), err)
	}
}

func TestAHangUpIsSeenAfterTheLastWords(t *testing.T) {
	for pause := range 10 {
		ours, theirs := pair(t)
		_, _ = theirs.Write([]byte("bye"))
		_ = theirs.Close()
		time.Sleep(time.Duration(pause) * time.Millisecond) // so that the poller is first at times
		if got, err := io.ReadAll(ours); err != nil || string(got) != "bye" {
			t.Fatalf("got %q, %v", got, err)
		}
	}
}

func TestAWaitEndsAtItsDeadlineOrAtClose(t *testing.T) {
	waits := map[string]func(net.Conn) error{
		"read": func(c net.Conn) error {
			_, err := c.Read(make([]byte, 1))
			return err
		},
		"write": func(c net.Conn) (err error) {
			for chunk := make([]byte, 1<<20); err == nil; {
				_, err = c.Write(chunk)
			}
			return err
		},
	}
	ends := []struct {
		end  func(net.Conn) error
		want error
	}{
		{func(c net.Conn) error { return c.SetDeadline(time.Now().Add(5 * time.Millisecond)) }, os.ErrDeadlineExceeded},
		{func(c net.Conn) error { return c.SetDeadline(time.Unix(1, 0)) }, os.ErrDeadlineExceeded},
		{net.Conn.Close, net.ErrClosed},
	}
	for name, wait := range waits {
		for _, e := range ends {
			ours, _ := pair(t)
			time.AfterFunc(10*time.Millisecond, func() { _ = e.end(ours) })
			for range 2 { // the second call must not wait either
				err := wait(ours)
				var timeout net.Error
				if !errors.Is(err, e.want) || !errors.As(err, &timeout) || timeout.Timeout() != errors.Is(e.want, os.ErrDeadlineExceeded) {
					t.Errorf("%s: got %v, want %v", name, err, e.want)
				}
			}
		}
	}
}

func TestReadingGoesOnAfterADeadlineIsLifted(t *testing.T) {
	ours, theirs := pair(t)
	into := make([]byte, 8)
	for _, word := range []string{"one", "two"} {
		_ = ours.SetReadDeadline(time.Now())
		if _, err := ours.Read(into); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
		_ = ours.SetReadDeadline(time.Time{})
		_, _ = theirs.Write([]byte(word))
		if n, err := ours.Read(into); err != nil || string(into[:n]) != word {
			t.Fatalf("got %q, %v; want %q", into[:n], err, word)
		}
	}
}
