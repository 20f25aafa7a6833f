package relay

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

func (r *rig) inside() *bubble { return r.backend.(*bubble) }

func (r *rig) pause(length time.Duration) {
	r.inside().pausedUntil.Store(new(time.Now().Add(length)))
	time.Sleep(length)
}

// stallDisk holds up the store's next commit until the function given is called.
func (r *rig) stallDisk() (release func()) {
	released := make(chan struct{})
	r.inside().store.Commit(nil, func() { <-released })
	return func() { close(released) }
}

func (r *rig) setClock(by time.Duration) { r.inside().wallShift.Add(int64(by)) }

func (r *rig) health() string {
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, "/healthz", nil)
	must(r.t, err)
	response := r.serveHTTP(request)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(r.t, err)
	return fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(text)))
}

// countdown is a deadline that has just begun to run.
type countdown struct {
	length  time.Duration
	expired func() bool
	// told gives the time left by what the clients were last told, if they are.
	told func() time.Duration
}

// left reads a time as a client does, by the welcome that it had at greeted.
func (p *peer) left(at protocol.Time, greeted time.Time) time.Duration {
	return time.Duration(at-p.welcome.ServerTime)*time.Millisecond - time.Since(greeted)
}

func (p *player) left(at protocol.Time) time.Duration {
	return time.UnixMilli(int64(at)).Sub(p.r.inside().wall())
}

func (p *peer) gets(text string) func() bool {
	return func() bool { return strings.Contains(p.history(), text) }
}

func countdowns() map[string]func(r *rig) countdown {
	return map[string]func(r *rig) countdown{
		"step and reserve": func(r *rig) countdown {
			ann, bob := r.duel(protocol.Settings{Clock: 5})
			ann.act()
			told := func() time.Duration {
				followAll(bob)
				return bob.left(bob.clock.At + protocol.Time(bob.clock.Sides[1].StepMS+bob.clock.Sides[1].ReserveMS))
			}
			return countdown{told(), ann.gets(`"timeout"`), told}
		},
		"an absent player's reserve": func(r *rig) countdown {
			ann, bob := r.duel(protocol.Settings{})
			bob.drop()
			return countdown{link.Reserve, ann.gets(`"disconnect"`), func() time.Duration {
				followAll(ann)
				return ann.left(ann.clock.At + protocol.Time(ann.clock.Sides[1].ReserveMS))
			}}
		},
		"time limit": func(r *rig) countdown {
			ann, bob := r.duel(protocol.Settings{TimeLimit: 60})
			playUntil(ann.atStep(1), ann, bob)
			return countdown{time.Minute, ann.gets(`"time_limit"`), func() time.Duration {
				followAll(ann)
				return ann.left(ann.clock.Ends)
			}}
		},
		"no-show": func(r *rig) countdown {
			players := r.tournament(protocol.Settings{NoShow: 30}, "Ann", "Bob")
			start(players...)
			ann := players[0]
			return countdown{30 * time.Second, ann.gets(`"no_show"`), func() time.Duration {
				followAll(ann)
				equal(r.t, "the bracket's deadline", ann.tour.Tables[0].NoShow, ann.room.Deadlines[0].At)
				return ann.left(ann.room.Deadlines[0].At)
			}}
		},
		"check-in": func(r *rig) countdown {
			players := r.tournament(protocol.Settings{CheckIn: 30}, "Ann", "Bob")
			start(players...)
			ann := players[0]
			return countdown{30 * time.Second, func() bool {
				followAll(ann)
				return ann.tour.Stage != protocol.CheckingIn
			}, func() time.Duration {
				followAll(ann)
				return ann.left(ann.tour.CheckInEnds)
			}}
		},
		"seat hold": func(r *rig) countdown {
			ann, bob := r.player("Ann"), r.player("Bob")
			ann.send(protocol.RoomCreate{Profile: r.profile()})
			followAll(ann)
			bob.send(protocol.RoomJoin{Code: ann.room.Code, Profile: r.profile()})
			bob.drop()
			return countdown{venue.SeatHold, func() bool {
				followAll(ann)
				return len(ann.room.Players) == 1
			}, func() time.Duration {
				followAll(ann)
				return ann.left(ann.room.Players[1].HeldUntil)
			}}
		},
		"kept seat": func(r *rig) countdown {
			ann := r.player("Ann")
			ann.send(protocol.RoomCreate{Profile: r.profile(), For: "SOMEONE"})
			followAll(ann)
			return countdown{length: 2 * time.Minute, expired: func() bool {
				info, err := r.inside().venues.Describe(r.inside().dialects[refereed.Name], ann.room.Code)
				must(r.t, err)
				return info.Entry.For == ""
			}}
		},
		"session": func(r *rig) countdown {
			ann := r.player("Ann")
			ann.drop()
			return countdown{length: venue.SeatHold, expired: func() bool { return r.inside().sessions.withID(ann.id) == nil }}
		},
		"silent connection": func(r *rig) countdown {
			ann := r.classic("Ann")
			ann.mu.Lock()
			defer ann.mu.Unlock()
			ann.deaf = true
			return countdown{length: silenceLimit, expired: ann.closed}
		},
		"connection with no session": func(r *rig) countdown {
			return countdown{length: unboundLimit, expired: r.dial().closed}
		},
		"idle room": func(r *rig) countdown {
			ann := r.classic("Ann")
			ann.send(protocol.RoomCreate{Profile: classicProfile()})
			return countdown{length: 10 * time.Minute, expired: ann.gets(`"idle"`)}
		},
		"ticket": func(r *rig) countdown {
			account := r.account("Ann")
			tickets := []string{r.ticket(account, ""), r.ticket(account, "")}
			return countdown{length: ticketLife, expired: func() bool {
				hello := protocol.Hello{Ticket: tickets[0]}
				tickets = tickets[1:]
				return !r.greet(hello).welcome.You.Verified
			}}
		},
		"classic report": func(r *rig) countdown {
			greeted := time.Now()
			ann, bob, start := r.classicRoom(protocol.Battle)
			ann.send(protocol.RoomReport{Match: start.Match, Result: protocol.Win})
			return countdown{30 * time.Second, bob.gets(`"reported"`), func() time.Duration {
				return ann.left(latest[protocol.RoomDeadline](ann).At, greeted)
			}}
		},
		"classic silence": func(r *rig) countdown {
			_, bob, _ := r.classicRoom(protocol.Battle)
			return countdown{length: 5 * time.Minute, expired: bob.gets(`"timeout"`)}
		},
		"classic shot clock": func(r *rig) countdown {
			greeted := time.Now()
			peers, _ := r.classicTournament("Ann", "Bob")
			peers[0].send(protocol.TourStart{}, inner(1, "action"))
			told := func() time.Duration { return peers[1].left(latest[protocol.TourDeadline](peers[1]).At, greeted) }
			return countdown{told(), peers[0].gets(`"timeout"`), told}
		},
	}
}

func near(t *testing.T, what string, got, want, within time.Duration) {
	t.Helper()
	if (got - want).Abs() > within {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestAnOutageIsNobodysTime(t *testing.T) {
	const outage, recovery, left = 150 * time.Second, 30 * time.Second, 10 * time.Second
	outages := map[string]func(r *rig){
		"paused": func(r *rig) { r.pause(outage) },
		"stalled": func(r *rig) {
			defer r.stallDisk()()
			time.Sleep(outage)
		},
	}
	for name, begin := range countdowns() {
		for kind, suffer := range outages {
			t.Run(name+"/"+kind, func(t *testing.T) {
				onFakeClock(t, Limits{}, func(r *rig) {
					c := begin(r)
					time.Sleep(c.length - left)
					suffer(r)
					time.Sleep(time.Second)
					// It takes the relay up to two seconds to know that it is in an outage.
					due := recovery + left - 2*time.Second
					if c.told != nil {
						told := c.told()
						near(r.t, "the time left that clients are told", told, due, 2*time.Second)
						due = told
					}
					time.Sleep(due - 2*time.Second)
					equal(r.t, "expired early", c.expired(), false)
					time.Sleep(3 * time.Second)
					equal(r.t, "expired", c.expired(), true)
				})
			})
		}
	}
}

func TestADeadlineKeepsItsTimeWhenTheClockIsSet(t *testing.T) {
	const noShow, spent = 20 * time.Minute, 15 * time.Minute
	for _, by := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		for name, set := range map[string]func(r *rig){
			"running": func(r *rig) {
				r.setClock(by)
				time.Sleep(time.Second)
			},
			"stopped": func(r *rig) {
				r.stop()
				r.setClock(by)
				r.start()
			},
			"killed": func(r *rig) {
				r.kill()
				r.setClock(by)
				time.Sleep(time.Hour)
				r.start()
			},
		} {
			t.Run(fmt.Sprint(name, by), func(t *testing.T) {
				onFakeClock(t, Limits{AccountsPerAddress: 1}, func(r *rig) {
					r.account("Keeper")
					players := r.tournament(protocol.Settings{NoShow: int(noShow.Seconds())}, "Ann", "Bob")
					start(players...)
					ann := players[0]
					time.Sleep(spent)
					set(r)
					equal(r.t, "Ann must resume, to learn the time", ann.closed(), true)
					near(r.t, "the relay's time", ann.left(ann.comeBack().ServerTime), 0, time.Second)

					told := ann.left(ann.room.Deadlines[0].At)
					const allowed = 15 * time.Second // up to twice this is added, for resuming
					near(r.t, "the time left", told, noShow-spent+allowed, allowed+time.Second)
					time.Sleep(told - time.Second)
					equal(r.t, "expired early", ann.gets(`"no_show"`)(), false)
					time.Sleep(time.Second)
					equal(r.t, "expired", ann.gets(`"no_show"`)(), true)

					// A day forward while it is down cannot be told from a day's downtime.
					if name == "running" || by < 0 {
						post[protocol.HTTPError](r, protocol.AccountPath, `{"name":"Second"}`, protocol.Account{}, http.StatusTooManyRequests)
					}
				})
			})
		}
	}
}

func TestADeadlineFromBeforeTheRelayKeptItsOwnClockIsCapped(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{NoShow: 5}, "Ann", "Bob")
		start(players...)
		r.stop()
		r.exec("DELETE FROM clock")
		r.setClock(-24 * time.Hour)
		r.start()
		ann := players[0]
		ann.comeBack()
		near(r.t, "the time left", ann.left(ann.room.Deadlines[0].At), venue.SeatHold, time.Second)
	})
}

func (r *rig) database() *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(r.dir, "relay.db")+"?_pragma=busy_timeout(60000)")
	must(r.t, err)
	return db
}

func (r *rig) exec(statement string) {
	r.t.Helper()
	db := r.database()
	defer db.Close()
	_, err := db.Exec(statement)
	must(r.t, err)
}

func TestAStallShowsInHealthAndBoundsWhatWaits(t *testing.T) {
	onFakeClock(t, unlimited(), func(r *rig) {
		const flooders, lines, size = 4, 100, 100 << 10
		var readers []*peer
		var floods []func()
		for range flooders {
			ann, bob, _ := r.classicRoom(protocol.Battle)
			readers, floods = append(readers, bob), append(floods, func() {
				for seq := range lines {
					_, _ = fmt.Fprintf(ann.conn, `{"type":"room_msg","seq":%d,"msg":{"type":"hash","pad":"%s"}}`+"\n", seq+1, strings.Repeat("x", size))
				}
			})
		}
		late := r.dial()
		release := r.stallDisk()
		for _, flood := range floods {
			go flood()
		}
		time.Sleep(3 * time.Second)
		equal(r.t, "health", r.health(), "503 The relay's disk is not answering.")
		time.Sleep(10 * time.Second)
		late.refused(protocol.Hello{}, protocol.StorageFailed)
		if waiting := metric(r.page(http.MethodGet, "/metrics", ""), "storage_failing"); waiting != 1 {
			r.t.Fatal("the metrics do not show the stall")
		}
		if waiting := r.inside().store.Backlog(); waiting < 8<<20 || waiting > 10<<20 {
			r.t.Fatalf("%d bytes are waiting for the disk", waiting)
		}

		release()
		for _, bob := range readers {
			for seq := range lines {
				equal(r.t, "what is passed on", expect[protocol.RoomMsg](bob).ClientSeq, seq+1)
			}
		}
		synctest.Wait()
		equal(r.t, "health", r.health(), "200 ok")
	})
}

func TestAConnectionGivenUpInAnOutageReplacesNoLaterOne(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, givenUp := r.player("Ann"), r.dial()
		r.pause(time.Minute)
		ann.resume(protocol.Resume{})
		givenUp.send(protocol.Resume{Session: ann.welcome.Session, Features: ann.welcome.Features})
		equal(r.t, "the earlier one is closed", givenUp.closed(), true)
		equal(r.t, "the later one is closed", ann.closed(), false)
	})
}
