package rounds

import (
	"errors"
	"net"

	"golang.org/x/sys/unix"
)

// Listener gives connections that are served in rounds. l must be TCP's.
func Listener(l net.Listener) net.Listener { return listener{l} }

type listener struct{ net.Listener }

func (l listener) Accept() (net.Conn, error) {
	p, err := sharedPoller()
	if err != nil {
		return nil, err
	}
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	// Go's own poller wakes for each packet on any socket that package net holds.
	defer accepted.Close()
	fd, err := duplicate(accepted.(*net.TCPConn))
	if err != nil {
		return nil, err
	}
	c := newConn(fd, p, accepted.LocalAddr().(*net.TCPAddr).AddrPort(), accepted.RemoteAddr().(*net.TCPAddr).AddrPort())
	if err := p.add(c); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func duplicate(conn *net.TCPConn) (fd int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	var failed error
	err = raw.Control(func(own uintptr) { fd, failed = unix.FcntlInt(own, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(err, failed)
}
