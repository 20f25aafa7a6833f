package relay

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// api is all that the relay's port serves over HTTP.
func (r *Relay) api() http.Handler {
	mux := http.NewServeMux()
	r.browser.Mount(mux)
	mux.Handle("/", r.pages())
	mux.HandleFunc("GET "+protocol.SocketPath, r.serveSocket)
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
	return http.NewCrossOriginProtection().Handler(mux)
}

// withMetrics is what the operator's port serves.
func (r *Relay) withMetrics(public http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", public)
	mux.Handle("GET /metrics", promhttp.HandlerFor(r.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 2}))
	return mux
}

// call serves a request of JSON. Each takes or gives a secret, so none is served in clear.
func call[In, Out any](r *Relay, handler func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		if !protected(q) {
			r.refuseRequest(w, protocol.Unprotected)
			return
		}
		in, err := decodeBody[In](q)
		if err != nil {
			r.refuseRequest(w, protocol.BadRequest)
			return
		}
		out, err := handler(q, in)
		if err == nil {
			sendJSON(w, http.StatusOK, out)
			return
		}
		refused, meant := errors.AsType[protocol.Refusal](err)
		if !meant {
			r.log.Error("a request failed", "path", q.URL.Path, "error", err)
			refused = storageRefusal(err)
		}
		r.refuseRequest(w, refused.Reason)
	}
}

func decodeBody[In any](q *http.Request) (in In, err error) {
	body, err := io.ReadAll(q.Body)
	body = bytes.TrimSpace(body)
	if err != nil || len(body) == 0 || string(body) == "[]" { // which is how a classic client says nothing
		return in, err
	}
	return wire.Decode[In](body)
}

func (r *Relay) refuseRequest(w http.ResponseWriter, reason protocol.Reason) {
	r.metrics.refused(reason)
	sendJSON(w, statusOf(reason), protocol.HTTPError{Error: reason})
}

func sendJSON[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

func statusOf(reason protocol.Reason) int {
	switch reason {
	case protocol.BadToken:
		return http.StatusUnauthorized
	case protocol.Banned, protocol.Unprotected:
		return http.StatusForbidden
	case protocol.NameTaken:
		return http.StatusConflict
	case protocol.RateLimited:
		return http.StatusTooManyRequests
	case protocol.StorageFull:
		return http.StatusInsufficientStorage
	case protocol.StorageFailed, protocol.RelayFull:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}
