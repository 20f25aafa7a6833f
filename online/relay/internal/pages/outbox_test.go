package pages

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

// slowReader takes a minute over each page.
type slowReader struct{ *httptest.ResponseRecorder }

func (slowReader) Write(body []byte) (int, error) {
	time.Sleep(time.Minute)
	return len(body), nil
}

func TestSlowReadersHoldOnlySoMuch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		byAddress := func(q *http.Request) Visitor { return Visitor{Address: q.RemoteAddr} }
		s, content := &Site{Config{Visitor: byAddress}, newQueue(), newOutbox()}, make([]byte, mostHeldEach)
		visit := func(what, address string, size, want int) {
			t.Helper()
			page := s.handler(route{make: func(request) (*answer, error) { return &answer{status: http.StatusOK, body: content[:size]}, nil }})
			q, got := httptest.NewRequest(http.MethodGet, "/", nil), slowReader{httptest.NewRecorder()}
			q.RemoteAddr = address
			go page(got, q)
			synctest.Wait()
			if got.Code != want {
				t.Errorf("%s gave %d, want %d", what, got.Code, want)
			}
		}
		visit("the first", "slow", mostHeldEach, http.StatusOK)
		visit("more for that address", "slow", smallAnswer+1, http.StatusServiceUnavailable)
		for other := 1; other < mostHeld/mostHeldEach; other++ {
			visit("another's", fmt.Sprint(other), mostHeldEach, http.StatusOK)
		}
		visit("more in all", "late", smallAnswer+1, http.StatusServiceUnavailable)
		visit("a small page", "slow", smallAnswer, http.StatusOK)
		time.Sleep(2 * time.Minute)
		synctest.Wait()
		if s.outbox.total != 0 || len(s.outbox.held) != 0 {
			t.Errorf("all was read, and %d bytes are held for %v", s.outbox.total, s.outbox.held)
		}
	})
}
