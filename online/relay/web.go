package relay

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

const (
	maxBody     = 4 << 10
	webTimeout  = 20 * time.Second
	webConnects = 512
)

// api is what the HTTPS port serves.
func (r *Relay) api() http.Handler {
	mux := http.NewServeMux()
	r.browser.Mount(mux)
	mux.Handle("POST "+protocol.AccountPath, call(r, func(q *http.Request, m protocol.NewAccount) (protocol.Account, error) {
		return r.createAccount(q.Context(), addressOf(q.RemoteAddr), m)
	}))
	mux.Handle("POST "+protocol.TicketPath, call(r, func(q *http.Request, m protocol.NewTicket) (protocol.Ticket, error) {
		return r.mintTicket(q.Header.Get(protocol.AccountHeader), q.Header.Get(protocol.TokenHeader), m)
	}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		switch trouble := r.trouble(); {
		case trouble == nil:
			_, _ = io.WriteString(w, "ok\n")
		case errors.Is(trouble, store.ErrStalled):
			http.Error(w, "The relay's disk is not answering.", http.StatusServiceUnavailable)
		default:
			http.Error(w, detailOf(storageRefusal(trouble).Reason), http.StatusServiceUnavailable)
		}
	})
	mux.Handle("GET /metrics", promhttp.HandlerFor(r.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 2}))
	return mux
}

func call[In, Out any](r *Relay, handler func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		var in In
		var out Out
		body, err := io.ReadAll(http.MaxBytesReader(w, q.Body, maxBody))
		if err == nil && len(bytes.TrimSpace(body)) > 0 {
			in, err = wire.DecodeAs[In](wire.Lenient, body) // classic clients use these too, and send [] for {}
		}
		if err != nil {
			err = refusal(protocol.BadRequest)
		} else if out, err = handler(q, in); err == nil {
			_ = json.NewEncoder(w).Encode(out) // the client may have gone
			return
		}
		refused, meant := errors.AsType[protocol.Refusal](err)
		if !meant {
			r.log.Error("a request failed", "path", q.URL.Path, "error", err)
			refused = storageRefusal(err)
		}
		r.metrics.refused(refused.Reason)
		w.WriteHeader(statusOf(refused.Reason))
		_ = json.NewEncoder(w).Encode(protocol.HTTPError{Error: refused.Reason})
	}
}

func statusOf(reason protocol.Reason) int {
	switch reason {
	case protocol.BadToken:
		return http.StatusUnauthorized
	case protocol.Banned:
		return http.StatusForbidden
	case protocol.NameTaken:
		return http.StatusConflict
	case protocol.RateLimited:
		return http.StatusTooManyRequests
	case protocol.StorageFull:
		return http.StatusInsufficientStorage
	case protocol.StorageFailed:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

// serveWeb serves HTTP, with caps of its own, until the relay is closed.
func (r *Relay) serveWeb(listener net.Listener, handler http.Handler) {
	open := newGate(webConnects, r.limits.ConnectionsPerAddress)
	var admitted sync.Map
	server := &http.Server{
		Handler: handler, ReadTimeout: webTimeout, WriteTimeout: webTimeout, IdleTimeout: webTimeout, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(r.log.Handler(), slog.LevelDebug),
		ConnState: func(conn net.Conn, state http.ConnState) {
			address := addressOf(conn.RemoteAddr().String())
			switch {
			case state == http.StateNew && open.enter(address):
				admitted.Store(conn, true)
			case state == http.StateNew:
				_ = conn.Close()
			case state == http.StateClosed:
				if _, was := admitted.LoadAndDelete(conn); was {
					open.leave(address)
				}
			}
		},
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listeners = append(r.listeners, server)
	r.serving.Go(func() { _ = server.Serve(listener) }) // it ends when the server is closed
}
