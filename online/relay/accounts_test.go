package relay

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/online/protocol"
)

func post[T any](r *rig, path, body string, account protocol.Account, status int) (answer T) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodPost, path, strings.NewReader(body))
	must(r.t, err)
	request.Header.Set("x-sync-account", account.ID)
	request.Header.Set("x-sync-token", account.Token)
	response := r.serveHTTP(request)
	defer response.Body.Close()
	equal(r.t, "the status for "+body, response.StatusCode, status)
	must(r.t, json.NewDecoder(response.Body).Decode(&answer))
	return answer
}

func (r *rig) account(name string) protocol.Account {
	r.t.Helper()
	return post[protocol.Account](r, protocol.AccountPath, `{"name":"`+name+`"}`, protocol.Account{}, http.StatusOK)
}

func (r *rig) ticket(account protocol.Account, body string) string {
	r.t.Helper()
	return post[protocol.Ticket](r, protocol.TicketPath, body, account, http.StatusOK).Ticket
}

func (r *rig) owner(account protocol.Account, body string) *peer {
	r.t.Helper()
	hello := refereedHello("")
	hello.Ticket = r.ticket(account, body)
	return r.greet(hello)
}

func TestATicketVerifiesOnce(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		who := func(ticket string) protocol.Self {
			return r.greet(protocol.Hello{Name: "Other", Ticket: ticket}).welcome.You
		}
		first := r.ticket(account, "[]")
		equal(r.t, "the ticket's form", regexp.MustCompile(`^[0-9a-f]{32}$`).MatchString(first), true)
		if you := who(first); !you.Verified || you.Name != "Ann" || you.Account != account.ID {
			r.t.Fatalf("a ticket gave %+v", you)
		}
		equal(r.t, "verified by a spent ticket", who(first).Verified, false)
		r.crash()
		equal(r.t, "a display name", who(r.ticket(account, `{"displayName":"Annie"}`)).Name, "Annie")

		for _, name := range []string{"relay.db", "relay.db-wal"} {
			stored, err := os.ReadFile(filepath.Join(r.dir, name))
			must(r.t, err)
			equal(r.t, "the token is in "+name, strings.Contains(string(stored), account.Token), false)
		}
	})
}

func TestAccountsRefuse(t *testing.T) {
	withRelay(t, Limits{AccountsPerAddress: 2}, func(r *rig) {
		bill, ann := r.account("Bill O"), r.account("Ann")
		refuses := func(path, body string, account protocol.Account, status int, want protocol.Reason) {
			r.t.Helper()
			equal(r.t, "the error", post[protocol.HTTPError](r, path, body, account, status).Error, want)
		}
		refuses(protocol.AccountPath, `{"name":"b1ll_0"}`, ann, http.StatusConflict, protocol.NameTaken)
		refuses(protocol.AccountPath, `{"name":"<b>"}`, ann, http.StatusBadRequest, protocol.BadName)
		refuses(protocol.AccountPath, `{"name":"Guest#0001"}`, ann, http.StatusBadRequest, protocol.BadName)
		refuses(protocol.AccountPath, `{"name":`, ann, http.StatusBadRequest, protocol.BadRequest)
		refuses(protocol.AccountPath, `{"name":"Cyd"}`, ann, http.StatusTooManyRequests, protocol.RateLimited)
		refuses(protocol.TicketPath, `{"displayName":"ANN"}`, bill, http.StatusConflict, protocol.NameTaken)
		refuses(protocol.TicketPath, `{}`, protocol.Account{ID: ann.ID, Token: bill.Token}, http.StatusUnauthorized, protocol.BadToken)
		refuses(protocol.TicketPath, `{}`, protocol.Account{}, http.StatusUnauthorized, protocol.BadToken)
		for range ticketsPerAccount {
			r.ticket(ann, "{}")
		}
		refuses(protocol.TicketPath, `{}`, ann, http.StatusTooManyRequests, protocol.RateLimited)

		for _, name := range []string{"Bill O", "BILL-0", " ann ", ""} {
			if you := r.classic(name).welcome.You; you.Verified || !strings.HasPrefix(you.Name, "Guest#") {
				r.t.Fatalf("a guest called %q is %+v", name, you)
			}
		}
	})
}

func TestTicketsLastAMinuteAndTheCapOnAccountsADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, relayDir(t), Limits{AccountsPerAddress: 1}).forDays().inBubble()
		ann := r.account("Ann")
		var tickets []string
		for range ticketsPerAccount {
			tickets = append(tickets, r.ticket(ann, ""))
		}
		time.Sleep(59 * time.Second)
		equal(r.t, "verified at 59 s", r.greet(protocol.Hello{Ticket: tickets[0]}).welcome.You.Verified, true)
		time.Sleep(time.Second)
		equal(r.t, "verified at 60 s", r.greet(protocol.Hello{Ticket: tickets[1]}).welcome.You.Verified, false)
		for range ticketsPerAccount {
			r.ticket(ann, "")
		}
		time.Sleep(24*time.Hour - 2*time.Minute)
		post[protocol.HTTPError](r, protocol.AccountPath, `{"name":"Cyd"}`, protocol.Account{}, http.StatusTooManyRequests)
		time.Sleep(2 * time.Minute)
		r.account("Cyd")
	})
}

func TestABanOutlastsACrash(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		r.page(http.MethodPost, "/ban-address?target="+r.classic("Pest").id, dashboardPassword)
		r.crash()
		r.dial().refused(protocol.Hello{}, protocol.Banned)
	})
}

func TestAClaimedNameIsTakenFromThoseWhoWentByIt(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		eve := r.account("Eve")
		borrower, unspent := r.owner(eve, `{"displayName":"A-N-N"}`), r.ticket(eve, `{"displayName":"Ann"}`)
		advertiser := r.classic("ANN")
		advertiser.send(protocol.Advertise{Profile: classicProfile()})
		r.account("Ann")

		followAll(ann, bob)
		renamed := bob.room.Players[0].Name
		equal(r.t, "Bob sees a guest", strings.HasPrefix(renamed, "Guest#"), true)
		listed := expect[protocol.LobbyList](r.classic("Sam")).Entries[0].Name
		equal(r.t, "the lobby lists a guest", strings.HasPrefix(listed, "Guest#"), true)
		equal(r.t, "the name from an older ticket", r.greet(protocol.Hello{Ticket: unspent}).welcome.You.Name, "Eve")
		r.crash()
		equal(r.t, "another account's name", borrower.resume(protocol.Resume{}).You.Name, "Eve")
		equal(r.t, "the guest's name", ann.comeBack().You.Name, renamed)
		bob.comeBack()
		bob.send(protocol.Forfeit{Match: bob.match})
		equal(r.t, "the result of the game, which went on", ann.result(), renamed+" forfeit")
	})
}

func TestOfClaimsMadeAtOnceEachNameGoesToOne(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		const each = 8
		statuses := make(chan int)
		for range each {
			for _, name := range []string{"Bill", "B1LL", "Ann", "ANN"} {
				request, err := http.NewRequestWithContext(r.t.Context(), http.MethodPost, protocol.AccountPath, strings.NewReader(`{"name":"`+name+`"}`))
				must(r.t, err)
				go func() {
					response := r.serveHTTP(request)
					defer response.Body.Close()
					statuses <- response.StatusCode
				}()
			}
		}
		counts := map[int]int{}
		for range 4 * each {
			counts[<-statuses]++
		}
		equal(r.t, "names given", counts[http.StatusOK], 2)
		equal(r.t, "names refused as taken", counts[http.StatusConflict], 4*each-2)
	})
}

func TestAClaimThatBringsItsTokenCanBeRepeated(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		claim := func(token string, status int) protocol.Account {
			return post[protocol.Account](r, protocol.AccountPath, `{"name":"Ann","token":"`+token+`"}`, protocol.Account{}, status)
		}
		claim("short", http.StatusBadRequest)
		first := claim(strings.Repeat("A", 26), http.StatusOK)
		r.crash()
		equal(r.t, "the second answer", claim(first.Token, http.StatusOK), first)
		claim(strings.Repeat("B", 26), http.StatusConflict)
		equal(r.t, "who it is", r.owner(first, "{}").welcome.You.Name, "Ann")
	})
}
