package lan

import (
	"context"
	"io"
	"time"

	"linklings/link"
)

// pieceBytes fits a message once it is in base 64.
const pieceBytes = 128 << 10

// filesNext asks for a piece of a file. Its receipt shows that the guest has read
// the last piece, so a host never has more than one waiting to be sent.
type filesNext struct {
	Number  int        `json:"offer" wire:"required,min=1"`
	File    int        `json:"file" wire:"min=0"`
	From    int64      `json:"from" wire:"min=0"`
	Receipt link.Nonce `json:"receipt"`
}

// filesPiece answers a filesNext with pieceBytes of the file, or all that is left of it.
type filesPiece struct {
	Number  int        `json:"offer" wire:"required,min=1"`
	File    int        `json:"file" wire:"min=0"`
	From    int64      `json:"from" wire:"min=0"`
	Data    []byte     `json:"data" wire:"required,max=180000"`
	Receipt link.Nonce `json:"receipt" wire:"required"`
}

func (filesNext) Type() string  { return "files_next" }
func (filesPiece) Type() string { return "files_piece" }

// awaitedPiece is the only one that a guest takes.
type awaitedPiece struct {
	file         int
	from, length int64
	reply        chan []byte // closed if the offer ends first
}

// abandon lets go of the files, and of whoever waits for a piece.
func (o *offering) abandon() {
	if o.awaited != nil {
		close(o.awaited.reply)
	}
	o.files, o.awaited = nil, nil
}

func (s *Session) sendPiece(m filesNext) bool {
	files := s.offering.files
	if !s.isOpen(m.Number) || m.File >= len(files) || m.From >= files[m.File].Size() || m.Receipt != s.offering.receipt {
		return false
	}
	data := make([]byte, min(pieceBytes, files[m.File].Size()-m.From))
	if size, err := files[m.File].ReadAt(data, m.From); size < len(data) {
		s.send(filesEnd{m.Number})
		s.closeOffer()
		s.notice(&link.Refusal{Key: "link.offer.unreadable", Cause: err})
		return true
	}
	s.offering.receipt, s.now.Sent = link.NewNonce(), Sent{m.File, m.From + int64(len(data))}
	s.send(filesPiece{m.Number, m.File, m.From, data, s.offering.receipt})
	return true
}

func (s *Session) askPiece(offer *Offer, piece *awaitedPiece) {
	if s.side != link.Guest || !s.stands(offer) || s.offering.awaited != nil {
		close(piece.reply)
		return
	}
	s.offering.awaited, s.deadline = piece, time.Now().Add(replyLimit)
	s.send(filesNext{s.offering.number, piece.file, piece.from, s.offering.receipt})
}

func (s *Session) takePiece(m filesPiece) bool {
	asked := s.offering.awaited
	if asked == nil || !s.isOpen(m.Number) || m.File != asked.file || m.From != asked.from || int64(len(m.Data)) != asked.length {
		return false
	}
	s.offering.receipt, s.offering.awaited = m.Receipt, nil
	asked.reply <- m.Data
	return true
}

// Fetch reads one of an offer's files, of the size that its description gives.
// The host is asked for nothing until it is read, and reading waits for the host.
func (s *Session) Fetch(ctx context.Context, offer *Offer, file int, size int64) io.Reader {
	return &fetch{session: s, ctx: ctx, offer: offer, file: file, size: size}
}

type fetch struct {
	session    *Session
	ctx        context.Context
	offer      *Offer
	file       int
	size, from int64
	unread     []byte
}

func (f *fetch) Read(into []byte) (int, error) {
	if len(f.unread) == 0 {
		if err := f.next(); err != nil {
			return 0, err
		}
	}
	size := copy(into, f.unread)
	f.unread = f.unread[size:]
	return size, nil
}

func (f *fetch) next() error {
	if f.from == f.size {
		return io.EOF
	}
	piece := &awaitedPiece{f.file, f.from, min(pieceBytes, f.size-f.from), make(chan []byte, 1)}
	f.session.actor.Do(func() { f.session.askPiece(f.offer, piece) })
	select {
	case f.unread = <-piece.reply:
	case <-f.session.actor.Done:
	case <-f.ctx.Done():
		return f.ctx.Err()
	}
	if len(f.unread) == 0 {
		return &link.Refusal{Key: "link.offer.ended"}
	}
	f.from += piece.length
	return nil
}
