package rounds

import (
	"io"
	"net"
	"testing"
	"time"
)

func TestWhateverEndsAWaitIsNotified(t *testing.T) {
	causes := map[string]func(ours, theirs net.Conn) error{
		"bytes":      func(_, theirs net.Conn) error { return writeByte(theirs) },
		"a hang-up":  func(_, theirs net.Conn) error { return theirs.Close() },
		"a close":    func(ours, _ net.Conn) error { return ours.Close() },
		"a deadline": func(ours, _ net.Conn) error { return ours.SetDeadline(time.Now()) },
	}
	for name, cause := range causes {
		for _, causeFirst := range []bool{true, false} {
			ours, theirs := pair(t)
			into, ready := make([]byte, 8), make(chan struct{})
			_ = writeByte(theirs)
			_, _ = ours.Read(into) // which empties it
			var err error
			if causeFirst {
				err = cause(ours, theirs)
			}
			ours.(*conn).WhenReadable(func() { close(ready) })
			if !causeFirst {
				err = cause(ours, theirs)
			}
			if err != nil {
				t.Fatal(err)
			}
			<-ready
			if n, err := ours.Read(into); (n == 1) != (name == "bytes") || (n == 1) != (err == nil) {
				t.Errorf("after %s: read %d bytes, %v", name, n, err)
			}
		}
	}
}

func writeByte(to io.Writer) error {
	_, err := to.Write([]byte{1})
	return err
}
