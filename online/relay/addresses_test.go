package relay

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"linklings/online/protocol"
)

// keeps reports whether text is anywhere in the relay's files or its log.
func (r *rig) keeps(text string) bool {
	r.settle()
	kept := []byte(r.log())
	files, err := os.ReadDir(r.dir)
	must(r.t, err)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(r.dir, file.Name()))
		must(r.t, err)
		kept = append(kept, data...)
	}
	return bytes.Contains(kept, []byte(text))
}

func (r *rig) accountFrom(address, name string) protocol.Account {
	r.t.Helper()
	account, err := r.inside().createAccount(r.t.Context(), address, protocol.NewAccount{Name: name})
	must(r.t, err)
	return account
}

func (r *rig) capped(address string) bool {
	_, err := r.inside().createAccount(r.t.Context(), address, protocol.NewAccount{Name: "One more"})
	refused, _ := errors.AsType[protocol.Refusal](err)
	return refused.Reason == protocol.RateLimited
}

func TestAnAddressLeavesTheFilesWhenTheCapIsDoneWithIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, relayDir(t), Limits{AccountsPerAddress: 1}).forDays().inBubble()
		// Enough to fill several pages, half of which must stay.
		for _, network := range []string{"2001:db8:aaaa", "2001:db8:bbbb"} {
			for i := range 130 {
				r.inside().signups.add(fmt.Sprintf("%s:%x::/64", network, i), 1)
			}
			time.Sleep(10 * time.Hour)
		}
		ann := r.accountFrom("192.0.2.1", "Ann")
		r.outage(3 * time.Hour)
		equal(t, "the first are kept at 23 hours", r.keeps("db8:aaaa"), true)
		equal(t, "the cap after a restart", r.capped("2001:db8:aaaa:1::/64"), true)

		time.Sleep(time.Hour + beatsPerTidying*r.beatEvery)
		equal(t, "the first are kept", r.keeps("db8:aaaa"), false)
		equal(t, "the later ones are kept", r.keeps("db8:bbbb"), true)
		r.outage(24 * time.Hour)
		equal(t, "any is kept after a day's downtime", r.keeps("db8:bbbb") || r.keeps("192.0.2.1"), false)
		equal(t, "the account", r.owner(ann, "").welcome.You.Name, "Ann")
	})
}

func TestOnlyABanStoresAGuestsAddress(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.address = "192.0.2.9"
		ann, _ := r.duel(protocol.Settings{})
		r.dial().raw("junk")
		equal(r.t, "the address is kept", r.keeps(r.address), false)

		r.crash()
		o := operator{r.inside().Relay}
		equal(r.t, "a ban before the guest is back is refused", o.BanAddress(ann.id) != nil, true)
		ann.comeBack()
		must(r.t, o.BanAddress(ann.id))
		equal(r.t, "the banned address is kept", r.keeps(r.address), true)
		must(r.t, o.Unban(addressSubject(r.address)))
		equal(r.t, "the address is kept after the ban is lifted", r.keeps(r.address), false)
	})
}

func TestAnUpgradeClearsOldAddressesOutOfFreePagesToo(t *testing.T) {
	dir, keys := unpackFixture(t, "testdata/format1.db.gz")
	old := newRig(t, dir, Limits{})
	old.exec(`UPDATE accounts SET address = '192.0.2.1', created = 0;
		INSERT INTO accounts VALUES ('RECENT', 'Recent', 'recent', hex(zeroblob(32)), '192.0.2.2', 1000 * unixepoch('2000-01-01') - 1);
		UPDATE sessions SET doc = replace(CAST(doc AS TEXT), '127.0.0.1', '192.0.2.3');
		INSERT INTO sessions VALUES ('CUT', '{"id":"CUT","address":"192.0.2.4');
		INSERT INTO sessions VALUES ('ENDED', hex(zeroblob(9999)) || '192.0.2.5' || hex(zeroblob(9999)));
		DELETE FROM sessions WHERE id = 'ENDED'`)
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, dir, Limits{AccountsPerAddress: 1}).inBubble()
		for address, want := range map[string]bool{"192.0.2.1": false, "192.0.2.2": true, "192.0.2.3": false, "192.0.2.4": false, "192.0.2.5": false} {
			equal(t, address+" is kept", r.keeps(address), want)
		}
		equal(t, "the account", r.owner(keys.Account, "").welcome.You.Name, "Keeper")
		equal(t, "the cap goes on", r.capped("192.0.2.2"), true)
		equal(t, "health", r.page(http.MethodGet, "/healthz", ""), "ok\n")
	})
}
