package transport

import (
	"bufio"
	"errors"
	"net"
	"time"

	"linklings/link/wire"
)

// heartbeat is how often an idle TCP link sends a blank line, since TCP alone
// can take many minutes to notice a pulled cable.
const heartbeat = 2 * time.Second

func (n *Network) acceptTCP(listener *net.TCPListener) {
	n.running.Go(func() {
		<-n.quit
		listener.Close()
	})
	places := make(chan struct{}, maxConns)
	for !n.quitting() {
		socket, err := listener.AcceptTCP()
		if err != nil {
			time.Sleep(serviceWait) // closed, or out of files for now
			continue
		}
		select {
		case places <- struct{}{}:
			n.running.Go(func() {
				n.serveTCP(socket)
				<-places
			})
		default:
			socket.Close()
		}
	}
}

func (n *Network) serveTCP(socket *net.TCPConn) {
	conn := NewConn(TCP, socket.RemoteAddr().(*net.TCPAddr).AddrPort())
	n.deliver(Event{Conn: conn})
	read := make(chan struct{})
	n.running.Go(func() {
		defer socket.Close()
		n.writeTCP(socket, conn)
		// Closing with lines unread would reset the link and lose our last ones.
		_ = socket.CloseWrite()
		select {
		case <-read:
		case <-time.After(lingerLimit):
		}
	})
	lines := wire.NewReader(patient{socket})
	line, err := lines.Next()
	for ; err == nil; line, err = lines.Next() {
		n.deliver(Event{Conn: conn, Line: line})
	}
	close(read)
	conn.Close()
	if !errors.Is(err, wire.ErrTooLong) {
		err = errClosed
	}
	n.deliver(Event{Conn: conn, Err: err})
}

func (n *Network) writeTCP(socket *net.TCPConn, conn *Conn) {
	out := bufio.NewWriter(socket)
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for last := false; !last; {
		var line []byte
		select {
		case line = <-conn.out:
		case <-beat.C:
		case <-conn.closed:
			last = true
		case <-n.quit:
			last = true
		}
		_ = socket.SetWriteDeadline(time.Now().Add(silenceLimit))
		// A failed write shows again in Flush.
		for more := true; more; {
			_, _ = out.Write(line)
			_ = out.WriteByte('\n')
			if more = len(conn.out) > 0; more {
				line = <-conn.out
			}
		}
		if out.Flush() != nil {
			return
		}
	}
}

// patient reads until the peer has been silent for too long.
type patient struct{ net.Conn }

func (p patient) Read(into []byte) (int, error) {
	_ = p.SetReadDeadline(time.Now().Add(silenceLimit))
	return p.Conn.Read(into)
}
