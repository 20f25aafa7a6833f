package relay

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"linklings/link/wire"
	"linklings/online/internal/frames"
	"linklings/online/protocol"
)

const proxyAddress = "10.0.0.1"

// webRig reaches a relay on the fake clock as browsers and proxies do.
type webRig struct {
	*rig
	inside *bubble
	secure *tls.Config
}

// onTheWeb runs a relay that trusts the proxy at proxyAddress, and has a page of a megabyte at /large.
func onTheWeb(t *testing.T, limits Limits, test func(w webRig)) {
	t.Helper()
	onFakeClock(t, limits, func(r *rig) {
		inside := r.backend.(*bubble)
		inside.proxies = proxies{netip.MustParsePrefix("10.0.0.0/24")}
		certificate, err := inside.ownCertificate()
		must(r.t, err)
		// A pipe holds nothing, so a session ticket would wait for a reader.
		secure := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol.ALPN, "http/1.1"}, SessionTicketsDisabled: true}
		inside.openSite(secure)
		mux := http.NewServeMux()
		mux.Handle("/", inside.site.handler)
		mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 1<<20)) })
		inside.site.handler = mux
		test(webRig{r, inside, secure})
		time.Sleep(time.Minute) // for all that was opened to end
	})
}

func (w webRig) open() net.Conn {
	conn, _ := w.inside.pipe(w.secure)
	w.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func encrypted(conn net.Conn, protocols ...string) net.Conn {
	return tls.Client(conn, &tls.Config{InsecureSkipVerify: true, NextProtos: protocols})
}

// ask sends a request such as "GET /healthz", and gives nil if it is hung up on.
func ask(conn net.Conn, request, body string, headers ...string) *http.Response {
	go fmt.Fprintf(conn, "%s HTTP/1.1\r\n%s\r\n\r\n%s", request, strings.Join(append(headers, "Host: relay.test", fmt.Sprint("Content-Length: ", len(body))), "\r\n"), body)
	response, _ := http.ReadResponse(bufio.NewReader(conn), nil)
	return response
}

// statusFor gives 0 for a request that is hung up on.
func statusFor(conn net.Conn, request, body string, headers ...string) int {
	response := ask(conn, request, body, headers...)
	if response == nil {
		return 0
	}
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

// upgrade opens a WebSocket on conn, with headers given as names and values.
func (w webRig) upgrade(conn net.Conn, header ...string) (*websocket.Conn, int) {
	options := &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}},
		HTTPHeader: http.Header{}, Subprotocols: []string{protocol.LinesAllowed, protocol.TLSOnly},
	}
	for i := 0; i < len(header); i += 2 {
		options.HTTPHeader.Add(header[i], header[i+1])
	}
	web, response, err := websocket.Dial(w.t.Context(), "ws://relay.test/ws", options)
	if response == nil {
		w.t.Fatal(err)
	}
	return web, response.StatusCode
}

func (w webRig) socket(conn net.Conn, text bool, header ...string) net.Conn {
	web, status := w.upgrade(conn, header...)
	equal(w.t, "the upgrade's status", status, http.StatusSwitchingProtocols)
	return &frames.Stream{Socket: frames.Over(web, conn), Text: text}
}

// hello gives the type of the answer, and the player's id if it is a welcome.
func (w webRig) hello(conn net.Conn) (answer, id string) {
	_, _ = conn.Write(append(wire.MustEncode(refereedHello("Ann")), '\n')) // the answer says if it failed
	line, _ := wire.NewReader(conn).Next()
	go io.Copy(io.Discard, conn) //nolint:errcheck // it ends with the connection
	welcome, _ := wire.Decode[protocol.Welcome](line)
	goodbye, _ := wire.Decode[protocol.Goodbye](line)
	return cmp.Or(string(goodbye.Reason), typeOf(line)), welcome.You.ID
}

func (w webRig) greets(what string, conn net.Conn, want string) (id string) {
	w.t.Helper()
	answer, id := w.hello(conn)
	equal(w.t, what, answer, want)
	return id
}

const welcomed = "lobby_welcome"

func TestOnePortServesEveryKindOfCaller(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		for what, conn := range map[string]net.Conn{
			"HTTP": w.open(), "HTTPS": encrypted(w.open(), "h2", "http/1.1"), "HTTPS with no ALPN": encrypted(w.open()),
			"HTTPS in a WebSocket": encrypted(w.socket(w.open(), false)),
		} {
			equal(w.t, "health by "+what, statusFor(conn, "GET /healthz", ""), http.StatusOK)
		}
		equal(w.t, "metrics", statusFor(w.open(), "GET /metrics", ""), http.StatusNotFound)
		equal(w.t, "players among those who fetched pages", w.inside.Census().Connections <= 1, true)
		w.greets("a game", encrypted(w.open(), protocol.ALPN, "http/1.1"), welcomed)
		w.greets("a game with no ALPN", encrypted(w.open()), welcomed)
		w.greets("text frames", w.socket(encrypted(w.open(), "http/1.1"), true), welcomed)
		w.greets("binary frames", encrypted(w.socket(w.open(), false)), welcomed)
		_, status := w.upgrade(encrypted(w.socket(w.open(), false)))
		equal(w.t, "a WebSocket in a WebSocket", status, http.StatusBadRequest)
	})
}

func TestEachTextFrameIsOneLine(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		web, _ := w.upgrade(encrypted(w.open()))
		equal(w.t, "the subprotocol", web.Subprotocol(), protocol.LinesAllowed)
		for _, frame := range []string{`{"type":"ping","t":1}`, "", `{"type":"ping","t":2}` + "\n"} {
			must(w.t, web.Write(w.t.Context(), websocket.MessageText, []byte(frame)))
		}
		for _, want := range []string{`{"type":"pong","t":1}`, `{"type":"pong","t":2}`} {
			kind, frame, err := web.Read(w.t.Context())
			must(w.t, err)
			equal(w.t, "the frame", fmt.Sprint(kind, " ", string(frame)), "MessageText "+want)
		}
	})
}

func TestNoSecretIsServedInClear(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		const claim = "X-Forwarded-Proto: https"
		equal(w.t, "an account", statusFor(w.open(), "POST /accounts", `{"name":"Ann"}`, claim), http.StatusForbidden)
		equal(w.t, "a ticket", statusFor(w.open(), "POST /lobby/ticket", "", claim), http.StatusForbidden)
		web, _ := w.upgrade(w.open(), "X-Forwarded-Proto", "https")
		equal(w.t, "the subprotocol", web.Subprotocol(), protocol.TLSOnly)
		go web.Write(w.t.Context(), websocket.MessageText, wire.MustEncode(refereedHello("Ann"))) //nolint:errcheck // it is refused
		_, _, err := web.Read(w.t.Context())
		equal(w.t, "the answer to a text frame", websocket.CloseStatus(err), websocket.StatusPolicyViolation)

		w.address = proxyAddress
		equal(w.t, "an account through a proxy", statusFor(w.open(), "POST /accounts", `{"name":"Ann"}`), http.StatusOK)
		equal(w.t, "an account in clear in its WebSocket", statusFor(w.socket(w.open(), false), "POST /accounts", `{"name":"Bob"}`), http.StatusForbidden)
	})
}

func TestAccountRequestsAreReadStrictly(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		for _, body := range []string{`{"name":1234}`, `{"name":[]}`, `["Ann"]`, `{"name":"Ann"} {}`} {
			equal(w.t, "the status for "+body, statusFor(encrypted(w.open()), "POST /accounts", body), http.StatusBadRequest)
		}
	})
}

func TestAnotherSitesPageIsRefused(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		for origin, want := range map[string]int{
			"http://relay.test": http.StatusSwitchingProtocols, "http://other.test": http.StatusForbidden, "null": http.StatusForbidden,
		} {
			_, status := w.upgrade(w.open(), "Origin", origin, "X-Forwarded-Host", "other.test")
			equal(w.t, "a WebSocket from "+origin, status, want)
		}
		equal(w.t, "an account", statusFor(encrypted(w.open()), "POST /accounts", `{"name":"Ann"}`, "Origin: https://other.test"), http.StatusForbidden)
		w.address = proxyAddress
		_, status := w.upgrade(w.open(), "Origin", "https://club.test", "X-Forwarded-Host", "club.test")
		equal(w.t, "a WebSocket from the proxy's own host", status, http.StatusSwitchingProtocols)
	})
}

func TestOnlyATrustedProxyIsBelieved(t *testing.T) {
	onTheWeb(t, Limits{}, func(w webRig) {
		for _, c := range []struct{ peer, forwarded, want string }{
			{"192.0.2.9", "192.0.2.1", "192.0.2.9"},
			{proxyAddress, "192.0.2.1", "192.0.2.1"},
			{proxyAddress, "192.0.2.66, 192.0.2.1:4000,10.0.0.2", "192.0.2.1"},
			{proxyAddress, "2001:db8::7", "2001:db8::/64"},
			{proxyAddress, "192.0.2.66, unknown", proxyAddress},
			{proxyAddress, "", proxyAddress},
		} {
			w.address = c.peer
			id := w.greets("the answer", encrypted(w.socket(w.open(), false, "X-Forwarded-For", c.forwarded)), welcomed)
			equal(w.t, "the address for "+c.forwarded, w.inside.sessions.withID(id).address, c.want)
		}
	})
}

func TestCapsAndBansGoByTheForwardedAddress(t *testing.T) {
	limits := Limits{ConnectionsPerAddress: 1, AccountsPerAddress: 1}
	onTheWeb(t, limits, func(w webRig) {
		w.address = proxyAddress
		from := func(address string) net.Conn { return w.socket(w.open(), true, "X-Forwarded-For", address) }
		first := w.greets("the first", from("192.0.2.1"), welcomed)
		w.greets("another visitor", from("192.0.2.2"), welcomed)
		w.greets("the first again", from("192.0.2.1"), string(protocol.RelayFull))
		must(w.t, operator{w.inside.Relay}.BanAddress(first))
		time.Sleep(5 * time.Second)
		w.greets("the banned", from("192.0.2.1"), string(protocol.Banned))
		w.greets("a third visitor", from("192.0.2.3"), welcomed)

		claim := func(name, address string) int {
			return statusFor(w.open(), "POST /accounts", `{"name":"`+name+`"}`, "X-Forwarded-For: "+address)
		}
		equal(w.t, "accounts", [3]int{claim("Cyd", "192.0.2.4"), claim("Dee", "192.0.2.4"), claim("Eve", "192.0.2.5")}, [3]int{200, 429, 200})
		ask(w.open(), "GET /large", "", "X-Forwarded-For: 192.0.2.6")
		equal(w.t, "a second request under way", statusFor(w.open(), "GET /healthz", "", "X-Forwarded-For: 192.0.2.6"), http.StatusServiceUnavailable)
	})
}

func TestLimitsOnPages(t *testing.T) {
	const health = "GET /healthz"
	t.Run("size", func(t *testing.T) {
		onTheWeb(t, Limits{}, func(w webRig) {
			equal(w.t, "a long header", statusFor(w.open(), health, "", "Pad: "+strings.Repeat("x", 2*maxHeader)), http.StatusRequestHeaderFieldsTooLarge)
			equal(w.t, "a long body", statusFor(encrypted(w.open()), "POST /accounts", `{"name":"Ann"}`+strings.Repeat(" ", maxBody)), http.StatusBadRequest)
		})
	})
	t.Run("rate", func(t *testing.T) {
		onTheWeb(t, Limits{Rates: map[string]Rate{pageVisits: {1, time.Second}}}, func(w webRig) {
			equal(w.t, "two at once", [2]int{statusFor(w.open(), health, ""), statusFor(w.open(), health, "")}, [2]int{200, 429})
			time.Sleep(time.Second)
			equal(w.t, "one later", statusFor(w.open(), health, ""), http.StatusOK)
			w.address = "192.0.2.1"
			equal(w.t, "another's", statusFor(w.open(), health, ""), http.StatusOK)
		})
	})
	t.Run("connections", func(t *testing.T) {
		onTheWeb(t, Limits{ConnectionsPerAddress: 1}, func(w webRig) {
			equal(w.t, "two kept open", [2]int{statusFor(w.open(), health, ""), statusFor(w.open(), health, "")}, [2]int{200, 0})
			w.greets("a game beside them", encrypted(w.open()), welcomed)
			time.Sleep(webIdle + time.Second)
			equal(w.t, "a page when games have no place", statusFor(w.open(), health, ""), http.StatusOK)
			line, _ := wire.NewReader(encrypted(w.open())).Next()
			equal(w.t, "what a silent game is told", string(line), `{"type":"goodbye","reason":"relay_full"}`)
		})
	})
	t.Run("connections in all", func(t *testing.T) {
		onTheWeb(t, Limits{}, func(w webRig) {
			for range pageConnections - 1 {
				w.inside.site.connections.enter(everyone)
			}
			equal(w.t, "the last two", [2]int{statusFor(w.open(), health, ""), statusFor(w.open(), health, "")}, [2]int{200, 0})
			w.greets("a game beside them", encrypted(w.open()), welcomed)
		})
	})
	t.Run("slow peers", func(t *testing.T) {
		onTheWeb(t, Limits{}, func(w webRig) {
			slow, stuck, silent, unfinished := ask(w.open(), "GET /large", ""), ask(w.open(), "GET /large", ""), w.open(), w.open()
			_, err := io.WriteString(unfinished, "GET /hea")
			must(w.t, err)
			for range 8 {
				time.Sleep(20 * time.Second)
				_, err := io.CopyN(io.Discard, slow.Body, 128<<10)
				must(w.t, err)
			}
			_, err = io.Copy(io.Discard, stuck.Body)
			equal(w.t, "the end of a page that was not read", err, io.ErrUnexpectedEOF)
			for _, conn := range []net.Conn{silent, unfinished} {
				_, err = conn.Write([]byte("l"))
				equal(w.t, "a late byte", err, io.ErrClosedPipe)
			}
		})
	})
}

func TestLimitsOnAWebSocket(t *testing.T) {
	gone := func(w webRig) bool {
		synctest.Wait()
		return w.inside.Census().Connections == 0
	}
	t.Run("size", func(t *testing.T) {
		onTheWeb(t, Limits{}, func(w webRig) {
			w.address = proxyAddress
			for size, closes := range map[int]bool{wire.MaxMessage: false, wire.MaxMessage + 1: true} {
				conn := w.socket(w.open(), true)
				w.greets("the answer", conn, welcomed)
				_, _ = conn.Write([]byte(strings.Repeat("x", size))) // it may be cut short
				time.Sleep(3 * time.Second)
				equal(w.t, fmt.Sprint("closed by a frame of ", size), gone(w), closes)
				must(w.t, conn.Close())
				time.Sleep(3 * time.Second)
			}
		})
	})
	t.Run("rate", func(t *testing.T) {
		onTheWeb(t, Limits{Rates: map[string]Rate{allLines: {1, time.Second}}}, func(w webRig) {
			w.address = proxyAddress
			for what, send := range map[string]func(*websocket.Conn) error{
				"lines": func(web *websocket.Conn) error {
					return web.Write(w.t.Context(), websocket.MessageText, []byte("junk"))
				},
				"empty frames": func(web *websocket.Conn) (err error) {
					for range 16 {
						err = web.Write(w.t.Context(), websocket.MessageText, nil)
					}
					return err
				},
				"pings": func(web *websocket.Conn) error { return web.Ping(web.CloseRead(w.t.Context())) },
			} {
				web, _ := w.upgrade(w.open())
				began := time.Now()
				for range 12 {
					must(w.t, send(web))
				}
				equal(w.t, what+" were slowed", time.Since(began) >= 9*time.Second, true)
			}
		})
	})
	t.Run("silence", func(t *testing.T) {
		onTheWeb(t, Limits{}, func(w webRig) {
			conn, began := w.socket(w.open(), false), time.Now()
			_, err := conn.Read(make([]byte, 1))
			equal(w.t, "closed", err != nil, true)
			equal(w.t, "the wait", time.Since(began), unboundLimit)
		})
	})
	t.Run("slow reader", func(t *testing.T) {
		onTheWeb(t, Limits{Backlog: 200}, func(w webRig) {
			w.address = proxyAddress
			conn := w.socket(w.open(), true)
			for range 20 {
				_, _ = conn.Write([]byte(`{"type":"ping","t":1}`)) // it is dropped part of the way
				synctest.Wait()
			}
			time.Sleep(2 * time.Second)
			equal(w.t, "dropped", gone(w), true)
			equal(w.t, "slow readers", w.inside.sockets.SlowReaders.Load(), 1)
		})
	})
}
