//go:build linux

package main

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
)

// forward is the baseline: the least that a server can do with the same
// traffic. Two connections that open with the same line are a pair. A room_msg
// goes to the other of the pair, and the opening line back to its sender.
func forward(keyPath string) error {
	certificate, err := tls.LoadX509KeyPair(keyPath, keyPath)
	if err != nil {
		return err
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{certificate}})
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	var waiting sync.Map
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go (&end{Conn: conn}).serve(&waiting)
	}
}

type end struct {
	net.Conn
	other atomic.Pointer[end]
}

func (e *end) serve(waiting *sync.Map) {
	defer e.Close()
	lines := bufio.NewReader(e)
	line, err := lines.ReadSlice('\n')
	if first, paired := waiting.LoadOrStore(string(line), e); paired {
		e.other.Store(first.(*end))
		first.(*end).other.Store(e)
	}
	for ; err == nil; line, err = lines.ReadSlice('\n') {
		to := e
		if bytes.HasPrefix(line, []byte(`{"type":"room_msg"`)) {
			to = e.other.Load()
		}
		_, _ = to.Write(line) // a loss shows in the generator
	}
}
