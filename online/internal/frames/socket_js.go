package frames

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"syscall/js"
	"time"
)

// browserSocket is the browser's own WebSocket. The wrapper in coder/websocket
// takes a lock in its error event that its Close holds until a later event,
// which would freeze the page when a dead connection is closed.
type browserSocket struct {
	web js.Value
	// changed signals an event. Their handlers must never wait.
	changed chan struct{}

	mu             sync.Mutex
	arrived        []js.Value
	opened, closed bool
}

// Dial opens a WebSocket, and gives the subprotocol that the server chose.
func Dial(ctx context.Context, url string, subprotocols ...any) (_ Socket, chosen string, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refused a WebSocket: %v", thrown)
		}
	}()
	s := &browserSocket{web: js.Global().Get("WebSocket").New(url, subprotocols), changed: make(chan struct{}, 1)}
	s.listen()
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	s.await(func() bool { return s.opened })
	defer s.mu.Unlock()
	if s.closed {
		return nil, "", errors.New("the WebSocket did not open")
	}
	return s, s.web.Get("protocol").String(), nil
}

func (s *browserSocket) listen() {
	var handler js.Func
	handler = js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.change(func() {
			switch event := args[0]; event.Get("type").String() {
			case "open":
				s.opened = true
			case "message":
				s.arrived = append(s.arrived, event.Get("data"))
			case "close":
				s.closed = true
				handler.Release()
			}
		})
		return nil
	})
	s.web.Set("binaryType", "arraybuffer")
	for _, name := range []string{"onopen", "onmessage", "onclose"} {
		s.web.Set(name, handler)
	}
}

func (s *browserSocket) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// await returns with the lock held, once ready or closed.
func (s *browserSocket) await(ready func() bool) {
	s.mu.Lock()
	for !ready() && !s.closed {
		s.mu.Unlock()
		<-s.changed
		s.mu.Lock()
	}
}

func (s *browserSocket) Receive() (bool, io.Reader, error) {
	s.await(func() bool { return len(s.arrived) > 0 })
	defer s.mu.Unlock()
	if len(s.arrived) == 0 {
		return false, nil, io.EOF
	}
	data := s.arrived[0]
	s.arrived = s.arrived[1:]
	if data.Type() == js.TypeString {
		return true, strings.NewReader(data.String()), nil
	}
	view := js.Global().Get("Uint8Array").New(data)
	frame := make([]byte, view.Length())
	js.CopyBytesToGo(frame, view)
	return false, bytes.NewReader(frame), nil
}

func (s *browserSocket) Send(text bool, frame []byte) error {
	const open = 1
	switch {
	case s.web.Get("readyState").Int() != open:
		return net.ErrClosed
	case text:
		s.web.Call("send", string(frame))
	default:
		view := js.Global().Get("Uint8Array").New(len(frame))
		js.CopyBytesToJS(view, frame)
		s.web.Call("send", view)
	}
	return nil
}

func (s *browserSocket) Close() error {
	s.change(func() { s.closed = true })
	s.web.Call("close")
	return nil
}

// A browser tells no addresses. Its writes never wait, and a client ends a read by closing.

func (*browserSocket) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*browserSocket) RemoteAddr() net.Addr             { return &net.TCPAddr{} }
func (*browserSocket) SetDeadline(time.Time) error      { return nil }
func (*browserSocket) SetReadDeadline(time.Time) error  { return nil }
func (*browserSocket) SetWriteDeadline(time.Time) error { return nil }
