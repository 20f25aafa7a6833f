package talk

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Sanction is a mute or a ban in one place, or Everywhere.
type Sanction struct {
	Number  int64            `json:"-"`
	Penalty protocol.Penalty `json:"penalty"`
	Whom    Identity         `json:"whom"`
	Place   string           `json:"place,omitempty"`
	// Until is zero for one that lasts until it is lifted.
	Until time.Time `json:"until,omitzero"`
}

func (s Sanction) inForce(now time.Time) bool { return s.Until.IsZero() || now.Before(s.Until) }

// Sanctions holds those in force. Each change is stored together with its incident.
type Sanctions struct {
	store *store.Store
	now   func() time.Time

	mu      sync.RWMutex
	last    int64
	byPlace map[string][]Sanction
}

// Describe gives a sanction as a client is told it.
func (all *Sanctions) Describe(s Sanction) protocol.Sanction {
	told := protocol.Sanction{Number: s.Number, Name: s.Whom.Name, Penalty: s.Penalty}
	if !s.Until.IsZero() {
		told.Minutes = 1 + int((s.Until.Sub(all.now())-1)/time.Minute)
	}
	return told
}

// Check gives the refusal for someone who is under a penalty in a place, or everywhere.
func (all *Sanctions) Check(penalty protocol.Penalty, place string, who Identity) error {
	all.mu.RLock()
	defer all.mu.RUnlock()
	reason := protocol.Muted
	if penalty == protocol.Ban {
		reason = protocol.Banned
	}
	for _, where := range [...]string{Everywhere, place} {
		for _, s := range all.byPlace[where] {
			if s.Penalty == penalty && s.Whom.Is(who) && s.inForce(all.now()) {
				return protocol.Refusal{Reason: reason, Minutes: all.Describe(s).Minutes}
			}
		}
	}
	return nil
}

// Impose starts a sanction, in place of any like it. With no minutes it lasts
// until it is lifted. by is an organiser's name, or "" for the operator.
func (all *Sanctions) Impose(s Sanction, minutes int, by string) Sanction {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.last++
	s.Number = all.last
	if minutes > 0 {
		s.Until = all.now().Add(time.Duration(minutes) * time.Minute)
	}
	var oldest int64
	if here := all.byPlace[s.Place]; s.Place != Everywhere && len(here) >= protocol.MaxSanctions {
		oldest = here[0].Number
	}
	writes := all.dropWhere(s.Place, func(old Sanction) bool {
		return old.Number == oldest || old.Penalty == s.Penalty && old.Whom.Key() == s.Whom.Key()
	})
	all.byPlace[s.Place] = append(all.byPlace[s.Place], s)
	incident := Incident{At: all.now(), Deed: Deed(s.Penalty), By: by, Whom: s.Whom, Place: s.Place, Minutes: minutes}
	all.store.Commit(slices.Concat(writes, []store.Write{store.Sanctions.Put(s.Number, encode(s))}, incident.writes()), nil)
	return s
}

// Lift ends one of a place's, if it has one with the number.
func (all *Sanctions) Lift(place string, number int64, by string) {
	all.lift(place, by, func(s Sanction) bool { return s.Number == number })
}

// LiftBan ends any that was imposed in a place on the person with an id.
func (all *Sanctions) LiftBan(place, id, by string) {
	all.lift(place, by, func(s Sanction) bool { return s.Penalty == protocol.Ban && s.Whom.ID == id })
}

func (all *Sanctions) lift(place, by string, isIt func(Sanction) bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if at := slices.IndexFunc(all.byPlace[place], isIt); at >= 0 {
		s := all.byPlace[place][at]
		incident := Incident{At: all.now(), Deed: Lifting, By: by, Whom: s.Whom, Place: place, About: string(s.Penalty)}
		all.store.Commit(append(all.dropWhere(place, isIt), incident.writes()...), nil)
	}
}

func (all *Sanctions) dropWhere(place string, unwanted func(Sanction) bool) (writes []store.Write) {
	all.byPlace[place] = slices.DeleteFunc(all.byPlace[place], func(s Sanction) bool {
		if !unwanted(s) {
			return false
		}
		writes = append(writes, store.Sanctions.Delete(s.Number))
		return true
	})
	if len(all.byPlace[place]) == 0 {
		delete(all.byPlace, place)
	}
	return writes
}

// In gives those in force in one place.
func (all *Sanctions) In(place string) (list protocol.SanctionList) {
	all.mu.RLock()
	defer all.mu.RUnlock()
	for _, s := range all.byPlace[place] {
		if s.inForce(all.now()) {
			list.Sanctions = append(list.Sanctions, all.Describe(s))
		}
	}
	return list
}

// All gives those in force in any place, latest first.
func (all *Sanctions) All() (found []Sanction) {
	all.mu.RLock()
	defer all.mu.RUnlock()
	for _, here := range all.byPlace {
		found = append(found, here...)
	}
	slices.SortFunc(found, func(a, b Sanction) int { return cmp.Compare(b.Number, a.Number) })
	return slices.DeleteFunc(found, func(s Sanction) bool { return !s.inForce(all.now()) })
}

func (all *Sanctions) restore() (err error) {
	all.last, err = restore(all.store, store.Sanctions, func(number int64, s Sanction) error {
		if s.Whom.ID == "" {
			return errNobodys
		}
		s.Number = number
		damage := venue.Readable(all.Describe(s))
		if damage == nil {
			all.byPlace[s.Place] = append(all.byPlace[s.Place], s)
		}
		return damage
	})
	return err
}

func (all *Sanctions) tidy(isOpen func(place string) bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for place := range all.byPlace {
		closed := place != Everywhere && !isOpen(place)
		if writes := all.dropWhere(place, func(s Sanction) bool { return closed || !s.inForce(all.now()) }); writes != nil {
			all.store.Commit(writes, nil)
		}
	}
}
