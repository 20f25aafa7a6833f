package talk

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"linklings/online/protocol"
)

type deaf struct{}

func (deaf) Send([]byte)     {}
func (deaf) SendCopy([]byte) {}
func (deaf) SendSoon([]byte) {}

func crowd(size int) (people []Identity) {
	for i := range size {
		people = append(people, Identity{Person: protocol.Person{ID: fmt.Sprint(i), Name: fmt.Sprint("Player", i*7919%size)}})
	}
	return people
}

func TestARenameMovesSomeoneInTheList(t *testing.T) {
	roster, people := New(nil, time.Now).Roster, crowd(3)
	for _, who := range people {
		roster.Put(who, deaf{})
	}
	people[0].Name = "zed"
	roster.Put(people[0], deaf{})
	roster.Put(people[1], nil)
	page, _, total := roster.Page(protocol.PeopleQuery{})
	if total != 2 || page[0].ID != "2" || page[1].Name != "zed" {
		t.Fatalf("the list is %+v", page)
	}
}

// BenchmarkRoster is someone's leaving, returning and asking for a page, with 18,000 online.
func BenchmarkRoster(b *testing.B) {
	roster, people := New(nil, time.Now).Roster, crowd(18000)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for _, who := range people {
		roster.Put(who, deaf{})
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	for i := 0; b.Loop(); i++ {
		who := people[i%len(people)]
		roster.Put(who, nil)
		roster.Put(who, deaf{})
		roster.Page(protocol.PeopleQuery{Page: i % 600})
	}
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(people)), "B/person")
}
