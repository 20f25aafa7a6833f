//go:build !js

package frames

import (
	"context"
	"io"
	"net"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// farewell is how long the other end has to answer a close frame.
const farewell = time.Second

type socket struct {
	net.Conn
	web     *websocket.Conn
	closing sync.Once
}

// Over makes a Socket of web, whose deadlines are those of the connection beneath it.
func Over(web *websocket.Conn, beneath net.Conn) Socket {
	web.SetReadLimit(-1) // no frame is held whole, and lines have their own limit
	return &socket{Conn: beneath, web: web}
}

func (s *socket) Receive() (bool, io.Reader, error) {
	kind, frame, err := s.web.Reader(context.Background())
	return kind == websocket.MessageText, frame, err
}

func (s *socket) Send(text bool, frame []byte) error {
	kind := websocket.MessageBinary
	if text {
		kind = websocket.MessageText
	}
	return s.web.Write(context.Background(), kind, frame)
}

func (s *socket) Close() error {
	s.closing.Do(func() {
		time.AfterFunc(farewell, func() { _ = s.Conn.Close() })
		go func() { _ = s.web.Close(websocket.StatusNormalClosure, "") }() // it closes either way
	})
	return nil
}
