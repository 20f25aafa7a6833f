package talk

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// A chat's own limit bounds what a crowd can cost each of its listeners.
const crowdBurst, crowdEvery = 64, 200 * time.Millisecond

// Line is a line of chat as it is stored.
type Line struct {
	protocol.ChatLine
	Speaker Identity `json:"speaker"`
	// Official marks a tournament's announcement.
	Official bool `json:"official,omitempty"`
}

// Chats holds the latest lines of each place where something has been said.
type Chats struct {
	store *store.Store
	now   func() time.Time

	mu      sync.Mutex
	last    int64
	byPlace map[string]*chat
}

type chat struct {
	lines []Line
	pace  *rate.Limiter
}

func (c *Chats) at(place string) *chat {
	if c.byPlace[place] == nil {
		c.byPlace[place] = &chat{pace: rate.NewLimiter(rate.Every(crowdEvery), crowdBurst)}
	}
	return c.byPlace[place]
}

// add keeps a line, and gives the writes that drop those it has pushed out. The
// latest announcement stays, however much is said after it.
func (c *chat) add(line Line) []store.Write {
	c.lines = append(c.lines, line)
	if len(c.lines) <= protocol.ChatKept {
		return nil
	}
	oldest := 0
	if c.lines[0].Announce && !slices.ContainsFunc(c.lines[1:], func(l Line) bool { return l.Announce }) {
		oldest = 1
	}
	dropped := c.lines[oldest].Number
	c.lines = slices.Delete(c.lines, oldest, oldest+1)
	return []store.Write{store.ChatLines.Delete(dropped)}
}

// Say stores a line, and then sends it.
func (c *Chats) Say(line Line, to []venue.Connection) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	here := c.at(line.Place)
	if !line.Announce && !here.pace.Allow() {
		return protocol.Refusal{Reason: protocol.RateLimited}
	}
	c.last++
	line.Number, line.At = c.last, stamp(c.now())
	data := wire.MustEncode(line.ChatLine)
	c.store.Queue(store.Job{
		Writes: append(here.add(line), store.ChatLines.Put(line.Number, encode(line))), Size: len(data) + 16*len(to),
		Then: func() {
			for _, listener := range to {
				listener.SendSoon(data)
			}
		},
	})
	return nil
}

// Lines gives those of a place, oldest first.
func (c *Chats) Lines(place string) []Line {
	c.mu.Lock()
	defer c.mu.Unlock()
	if here := c.byPlace[place]; here != nil {
		return slices.Clone(here.lines)
	}
	return nil
}

func (c *Chats) restore() (err error) {
	c.last, err = restore(c.store, store.ChatLines, func(number int64, line Line) error {
		line.Number = number
		damage := venue.Readable(line.ChatLine)
		if damage == nil {
			c.at(line.Place).add(line)
		}
		return damage
	})
	return err
}

func (c *Chats) tidy(isOpen func(place string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for place, here := range c.byPlace {
		if place == Lobby || isOpen(place) {
			continue
		}
		var writes []store.Write
		for _, line := range here.lines {
			writes = append(writes, store.ChatLines.Delete(line.Number))
		}
		c.store.Commit(writes, nil)
		delete(c.byPlace, place)
	}
}
