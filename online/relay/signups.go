package relay

import (
	"slices"
	"sync"
	"time"

	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/uptime"
)

// signupLife is the day that the cap on accounts is for.
const signupLife = 24 * time.Hour

// signups knows where accounts were made from, for as long as the cap needs, and
// not which accounts.
type signups struct {
	store *store.Store
	clock *uptime.Clock

	mu        sync.Mutex
	byAddress map[string][]time.Time // when each expires, by the monotonic clock
}

// load counts the time that the relay was down, or a stopped relay would keep
// addresses for another day. A clock that was set back adds nothing.
func (s *signups) load(lastWall time.Time) error {
	rows, err := s.store.Signups()
	if err != nil {
		return err
	}
	now := slices.MaxFunc([]time.Time{s.clock.WallNow(), lastWall}, time.Time.Compare)
	s.byAddress = map[string][]time.Time{}
	for _, row := range rows {
		if age := max(now.Sub(row.Made), 0); age < signupLife {
			s.byAddress[row.Address] = append(s.byAddress[row.Address], time.Now().Add(signupLife-age))
		}
	}
	s.storeAfresh()
	return nil
}

func expired(at time.Time) bool { return !time.Now().Before(at) }

// add counts an account against its address, unless that has made the most.
func (s *signups) add(address string, most int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(slices.DeleteFunc(slices.Clone(s.byAddress[address]), expired)) >= most {
		return false
	}
	s.byAddress[address] = append(s.byAddress[address], time.Now().Add(signupLife))
	s.store.Commit([]store.Write{store.PutSignup(store.Signup{Address: address, Made: s.clock.WallNow()})}, nil)
	return true
}

func (s *signups) expire() {
	s.mu.Lock()
	changed := false
	for address, all := range s.byAddress {
		live := slices.DeleteFunc(all, expired)
		changed = changed || len(live) < len(all)
		s.byAddress[address] = live
		if len(live) == 0 {
			delete(s.byAddress, address)
		}
	}
	s.mu.Unlock()
	if changed {
		s.storeAfresh()
	}
}

func (s *signups) storeAfresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var rows []store.Signup
	for address, all := range s.byAddress {
		for _, expires := range all {
			rows = append(rows, store.Signup{Address: address, Made: s.clock.WallNow().Add(time.Until(expires) - signupLife)})
		}
	}
	s.store.Commit(store.ReplaceSignups(rows), nil)
}
