package relay

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/carts"
	"linklings/online/relay/internal/folder"
)

// cartFile is no zip, since the relay must not care.
func cartFile(seed byte, size int) []byte {
	file := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(file) // it never fails
	return file
}

func uploadOf(file []byte, offset int) protocol.CartUpload {
	sum := sha256.Sum256(file)
	return protocol.CartUpload{SHA256: hex.EncodeToString(sum[:]), Size: len(file), Offset: offset, Data: file[offset:min(offset+protocol.PartSize, len(file))]}
}

func openingOf(file []byte) protocol.CartUpload {
	opening := uploadOf(file, 0)
	opening.Data = nil
	return opening
}

func (p *peer) stores(part protocol.CartUpload) int {
	p.t.Helper()
	p.send(part)
	return expect[protocol.CartStored](p).Bytes
}

func (p *peer) leave(file []byte) protocol.LeftCart {
	p.t.Helper()
	for stored := p.stores(openingOf(file)); stored < len(file); {
		stored = p.stores(uploadOf(file, stored))
	}
	return protocol.LeftCart{CartOffer: protocol.CartOffer{Title: "Cup", Author: "Club", Size: len(file)}, SHA256: openingOf(file).SHA256}
}

func (r *rig) cartProfile() battle.Profile {
	profile := r.profile()
	profile.Kind, profile.Cart = battle.KindCart, battle.CartPin{ID: "cup", Version: "1.0.0", Hash: strings.Repeat("a", 64)}
	return profile
}

func (p *peer) roomWith(file []byte) (code string) {
	p.t.Helper()
	p.send(protocol.RoomCreate{Profile: p.r.cartProfile(), Cart: p.leave(file)})
	return latest[protocol.RoomState](p).Code
}

func (p *peer) getsCart(code string, want []byte) {
	p.t.Helper()
	var got []byte
	for len(got) < len(want) {
		p.send(protocol.CartFetch{Code: code, Offset: len(got)})
		got = append(got, expect[protocol.CartPart](p).Data...)
	}
	equal(p.t, "whether the file that was left came", bytes.Equal(got, want), true)
}

func (r *rig) cartFiles() []string {
	names, err := filepath.Glob(filepath.Join(r.dir, folder.Carts, "*"))
	must(r.t, err)
	return names
}

func TestALeftCartOutlastsKillsOnItsWayInAndOut(t *testing.T) {
	withRelay(t, unlimited(), func(r *rig) {
		file := cartFile(1, 2*protocol.PartSize+5)
		ann, bob := r.greet(refereedHello("Ann")), r.greet(refereedHello("Bob"))
		ann.stores(uploadOf(file, 0))
		equal(r.t, "what is stored after a part out of order", ann.stores(uploadOf(file, 7)), protocol.PartSize)
		unfinished := protocol.LeftCart{CartOffer: protocol.CartOffer{Title: "Cup", Size: len(file)}, SHA256: openingOf(file).SHA256}
		ann.refused(protocol.RoomCreate{Profile: r.cartProfile(), Cart: unfinished}, protocol.NoCart)

		r.crash()
		ann.resume(protocol.Resume{})
		equal(r.t, "what was kept of the upload", ann.stores(openingOf(file)), protocol.PartSize)
		code := ann.roomWith(file)

		r.crash()
		bob.resume(protocol.Resume{})
		bob.send(protocol.CodeQuery{Code: code})
		equal(r.t, "the offer", expect[protocol.CodeInfo](bob).Entry.Cart, protocol.CartOffer{Title: "Cup", Author: "Club", Size: len(file)})
		bob.getsCart(code, file)
		bob.refused(protocol.CartFetch{Code: code, Offset: len(file)}, protocol.BadRequest)

		must(r.t, os.Truncate(r.cartFiles()[0], 9))
		r.crash()
		bob.resume(protocol.Resume{})
		bob.send(protocol.CodeQuery{Code: code})
		equal(r.t, "whether a damaged file is offered", expect[protocol.CodeInfo](bob).Entry.Cart.Made(), false)
		bob.refused(protocol.CartFetch{Code: code}, protocol.NoCart)
	})
}

func TestNobodyReplacesOrBorrowsAnothersCart(t *testing.T) {
	onFakeClock(t, unlimited(), func(r *rig) {
		file, forged := cartFile(1, 999), cartFile(2, 999)
		ann, eve := r.greet(refereedHello("Ann")), r.greet(refereedHello("Eve"))
		code := ann.roomWith(file)

		eve.refused(protocol.RoomCreate{Profile: r.cartProfile(), Cart: ann.leave(file)}, protocol.NoCart)
		equal(r.t, "what a stranger finds stored", eve.stores(openingOf(file)), 0)
		forgery := uploadOf(file, 0)
		forgery.Data = forged
		eve.refused(forgery, protocol.BadCart)
		forgery.Data = append(forged, 0)
		eve.refused(forgery, protocol.BadCart)
		eve.refused(protocol.CartUpload{SHA256: "../relay.key", Size: 1}, protocol.BadRequest)
		eve.refused(protocol.RoomCreate{Profile: r.profile(), Cart: eve.leave(forged)}, protocol.BadRequest)
		eve.roomWith(forged) // with the same profile
		r.greet(refereedHello("Bob")).getsCart(code, file)
	})
}

func TestAPrivateTournamentsCartNeedsACodeThatAdmits(t *testing.T) {
	onFakeClock(t, unlimited(), func(r *rig) {
		file := cartFile(1, 999)
		ann, bob, eve := r.greet(refereedHello("Ann")), r.greet(refereedHello("Bob")), r.greet(refereedHello("Eve"))
		eve.send(protocol.LobbyQuery{})
		ann.send(protocol.TourCreate{Profile: r.cartProfile(), Playing: new(false), Public: new(false), Cart: ann.leave(file)})
		codes := latest[protocol.TourCodes](ann)
		bob.getsCart(codes.Entry, file)
		bob.getsCart(codes.Watch, file)
		bob.refused(protocol.CartFetch{Code: codes.Code}, protocol.NotFound)
		bob.send(protocol.TourJoin{Code: codes.Watch, As: protocol.Spectator, Profile: r.cartProfile()}, protocol.CartQuery{Code: codes.Code})
		equal(r.t, "what a member is offered", expect[protocol.CartOffer](bob).Size, len(file))
		bob.getsCart(codes.Code, file)

		ann.send(protocol.TourRecode{})
		eve.refused(protocol.CartFetch{Code: codes.Entry}, protocol.NotFound)
		eve.refused(protocol.CartQuery{Code: codes.Code}, protocol.NotFound)
		equal(r.t, "whether the lobby named it", eve.hasHad("Club"), false)
	})
}

func TestTheCartStoreIsBoundedAndDropsWhatNothingNeeds(t *testing.T) {
	const mebibyte = 1 << 20
	onFakeClock(t, Limits{CartStore: 4, CartSize: 1, Rates: unlimited().Rates}, func(r *rig) {
		large := func(seed byte) protocol.CartUpload { return uploadOf(cartFile(seed, mebibyte), 0) }
		offered := cartFile(1, 999)
		ann := r.greet(refereedHello("Ann"))
		code := ann.roomWith(offered)
		ann.refused(openingOf(make([]byte, mebibyte+1)), protocol.CartTooLarge)
		ann.stores(large(2))
		ann.stores(large(3))
		equal(r.t, "files once a person's idle one has made way for their next", len(r.cartFiles()), 2)
		r.greet(refereedHello("Bob")).refused(large(4), protocol.CartShareUsed) // of their address

		for i, address := range []string{"127.0.0.2", "127.0.0.3"} {
			r.address = address
			r.greet(refereedHello("Cyd")).stores(large(byte(5 + i)))
		}
		r.address = "127.0.0.4"
		dee := r.greet(refereedHello("Dee"))
		dee.refused(large(7), protocol.CartStoreFull)

		time.Sleep(carts.Grace + 2*time.Minute)
		equal(r.t, "files once the uploads have lapsed", len(r.cartFiles()), 1)
		dee.getsCart(code, offered)
		ann.send(protocol.RoomClose{})
		equal(r.t, "what is stored for the next room", ann.stores(openingOf(offered)), len(offered))
		time.Sleep(carts.Grace + 2*time.Minute)
		equal(r.t, "files once the room has closed", len(r.cartFiles()), 0)
	})
}

func TestAPersonsShareHoldsFromAnyAddress(t *testing.T) {
	onFakeClock(t, Limits{CartSize: 1, Rates: unlimited().Rates}, func(r *rig) {
		const fit = 8 // small ones, in 2 MiB
		for i := range byte(fit) {
			r.guest("Ann", "her key").roomWith(cartFile(i, 9))
		}
		r.address = "127.0.0.2"
		r.guest("Ann", "her key").refused(openingOf(cartFile(fit, 9)), protocol.CartShareUsed)
		r.guest("Bob", "his key").roomWith(cartFile(fit, 9))
	})
}

func TestPartsOfCartsAreRationedAndStepsAreNot(t *testing.T) {
	onFakeClock(t, Limits{Rates: map[string]Rate{cartParts: {2, time.Hour}, allCartParts: {3, time.Hour}}}, func(r *rig) {
		file := cartFile(1, 999)
		code := r.greet(refereedHello("Cyd")).roomWith(file)
		ann, bob := r.duel(protocol.Settings{})
		ann.getsCart(code, file)
		bob.getsCart(code, file)
		ann.refused(protocol.CartFetch{Code: code}, protocol.RateLimited)
		r.address = "127.0.0.2"
		dee := r.greet(refereedHello("Dee"))
		dee.getsCart(code, file)
		dee.refused(protocol.CartFetch{Code: code}, protocol.RateLimited)
		playUntil(ann.atStep(2), ann, bob)
	})
}
