package protocol

// ALPN is what a game offers in its TLS handshake. A relay accepts it, and a web
// server in front of one does not, which tells the game to use a WebSocket.
const ALPN = "linklings"

// PinALPN is offered too by a game whose invite has a pin, and is never accepted. It
// has a relay that also holds a certificate for its name show the pinned one.
func PinALPN(pin string) string { return "linklings-pin/" + pin }

// SocketPath is the relay's WebSocket. Its first frame chooses its form: text
// frames are lines, and binary frames carry TLS, as if to the relay's port.
const SocketPath = "/ws"

// The WebSocket's subprotocols. Offering both asks whether text is allowed, which
// it is only where the way to the relay is protected.
const (
	LinesAllowed = "linklings-lines"
	TLSOnly      = "linklings-tls"
)
