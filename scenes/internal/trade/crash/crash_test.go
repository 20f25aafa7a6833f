package crash

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/saves"
)

const (
	traderVariable = "LINKLINGS_TEST_TRADER"
	// messages is more than one trade's link has, from the first hello to the last goodbye.
	messages = 22
	// edges are before and after the host's opening, the promise, the ruling and the save.
	edges    = 8
	patience = 3 * time.Minute
)

// TestMain lets the test program stand in for a game that can be killed.
func TestMain(m *testing.M) {
	orders := os.Getenv(traderVariable)
	if orders == "" {
		os.Exit(m.Run())
	}
	t := trader{listening: func(address netip.AddrPort) { fmt.Println(address) }}
	rules, err := loadRules()
	if err = errors.Join(err, json.Unmarshal([]byte(orders), &t)); err == nil {
		err = t.run(rules, nil)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// game is a trader that is running, in this process or in one of its own.
type game struct {
	address netip.AddrPort
	kill    func()
	done    chan error
}

func launch(t trader, rules *battle.Rules, apart bool) (game, error) {
	g := game{done: make(chan error, 1)}
	if !apart {
		stop, address := make(chan struct{}), make(chan netip.AddrPort, 1)
		t.listening, g.kill = func(a netip.AddrPort) { address <- a }, sync.OnceFunc(func() { close(stop) })
		go func() {
			g.done <- t.run(rules, stop)
			close(address)
		}()
		if !t.Host.IsValid() {
			return game{<-address, g.kill, g.done}, nil
		}
		return g, nil
	}
	orders, _ := json.Marshal(t)
	process := exec.Command(os.Args[0])
	process.Env, process.Stderr = append(os.Environ(), traderVariable+"="+string(orders)), os.Stderr
	out, err := process.StdoutPipe()
	if err = errors.Join(err, process.Start()); err != nil {
		return g, err
	}
	if lines := bufio.NewScanner(out); !t.Host.IsValid() && lines.Scan() {
		g.address, err = netip.ParseAddrPort(lines.Text())
	}
	g.kill = func() { _ = process.Process.Kill() } // it may have ended by itself
	go func() {
		_ = process.Wait() // being killed is the point
		g.done <- nil
	}()
	return g, err
}

// After a line in clear, each side sends TLS records: those of the handshake,
// and then one for each message or heartbeat.
const (
	handshakeParts = 17
	heartbeatBytes = 23
)

func readRecord(in *bufio.Reader) ([]byte, error) {
	const headerBytes = 5
	header, err := in.Peek(headerBytes)
	if err != nil {
		return nil, err
	}
	record := make([]byte, headerBytes+int(binary.BigEndian.Uint16(header[3:])))
	_, err = io.ReadFull(in, record)
	return record, err
}

// carry passes messages between a guest and a host until the one numbered last
// comes. It keeps that one, calls cut and hangs up on both.
func carry(listener net.Listener, host netip.AddrPort, last int, cut func()) {
	guest, err := listener.Accept()
	if err != nil {
		return
	}
	defer guest.Close()
	server, err := net.Dial("tcp4", host.String())
	if err != nil {
		return
	}
	defer server.Close()
	var mu sync.Mutex
	var both sync.WaitGroup
	count := 0
	for from, to := range map[net.Conn]net.Conn{guest: server, server: guest} {
		both.Go(func() {
			defer func() { _ = to.(*net.TCPConn).CloseWrite() }() // closed already, after a cut
			in := bufio.NewReader(from)
			for part, err := in.ReadBytes('\n'); err == nil; part, err = readRecord(in) {
				mu.Lock()
				if len(part) != heartbeatBytes {
					count++
				}
				if count == handshakeParts+last {
					cut()
					guest.Close()
					server.Close()
				}
				_, _ = to.Write(part) // the other direction notices
				mu.Unlock()
			}
		})
	}
	both.Wait()
}

// mishap is what befalls a trade.
type mishap struct {
	victim        int // the side that is killed, or -1 to cut the link alone
	message, edge int
}

func wait(games [2]game) error {
	var failed error
	for _, g := range games {
		select {
		case err := <-g.done:
			failed = errors.Join(failed, err)
		case <-time.After(patience):
			g.kill()
			failed = errors.Join(failed, errors.New("a game hung"))
		}
	}
	return failed
}

func (m mishap) befall(dirs [2]string, rules *battle.Rules) error {
	traders := [2]trader{{Dir: dirs[link.Host], Trade: true}, {Dir: dirs[link.Guest], Trade: true}}
	if m.victim >= 0 {
		traders[m.victim].DieAt = m.edge
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	traders[link.Guest].Host = listener.Addr().(*net.TCPAddr).AddrPort()
	var games [2]game
	for side := range games {
		if games[side], err = launch(traders[side], rules, side == m.victim); err != nil {
			return err
		}
	}
	carry(listener, games[link.Host].address, m.message, func() {
		if m.victim >= 0 {
			games[m.victim].kill()
		}
	})
	// A host whose guest never arrived would wait for ever.
	games[link.Host].kill()
	return wait(games)
}

// relink has the two meet again, the other way round, and do nothing.
func relink(dirs [2]string, rules *battle.Rules) error {
	host, _ := launch(trader{Dir: dirs[link.Guest]}, rules, false)
	guest, _ := launch(trader{Dir: dirs[link.Host], Host: host.address}, rules, false)
	return wait([2]game{host, guest})
}

// holdings lists each save's creatures, as a start of the game finds them, and those that it has promised.
func holdings(dirs [2]string, restore bool) (held string, promised int, err error) {
	for _, dir := range dirs {
		store, err := saves.Open(dir)
		if backups := store.Backups(shelf(), 1); restore && err == nil {
			err = store.RestoreSlot(shelf(), 1, backups[len(backups)-1].Age)
		}
		slot, opening := store.OpenSlot(shelf(), 1)
		if err = errors.Join(err, opening); err != nil {
			return "", 0, err
		}
		for _, c := range slot.Save.State.Creatures() {
			held += c.ID + " "
		}
		pending, err := slot.Journal().Pending()
		slot.Close()
		if err != nil {
			return "", 0, err
		}
		held, promised = held+"| ", promised+len(pending)
	}
	return held, promised, nil
}

const untraded, traded = "Ann0 Ann1 | Bo0 Bo1 | ", "Bo0 Ann1 | Ann0 Bo1 | "

// try gives what the saves held in the end, and whether that had to wait for the next link.
func (m mishap) try(dirs [2]string, rules *battle.Rules) (string, error) {
	if err := errors.Join(newSave(dirs[0], "Ann", rules), newSave(dirs[1], "Bo", rules), m.befall(dirs, rules)); err != nil {
		return "", err
	}
	between, wasPending, err := holdings(dirs, false)
	if err != nil || wasPending == 0 && between != untraded && between != traded {
		return "", fmt.Errorf("with nothing pending the saves hold %s(%w)", between, err)
	}
	if err := relink(dirs, rules); err != nil {
		return "", err
	}
	after, pending, err := holdings(dirs, false)
	restored, _, restoring := holdings(dirs, true)
	if err = errors.Join(err, restoring); err != nil || pending > 0 || restored != after || after != untraded && after != traded {
		return "", fmt.Errorf("%d pending; the saves hold %s, and once restored %s(%w)", pending, after, restored, err)
	}
	return fmt.Sprint(after, wasPending), nil
}

func TestF5F7EachCreatureExistsOnceWhateverIsCutOrKilled(t *testing.T) {
	rules, err := loadRules()
	if err != nil {
		t.Fatal(err)
	}
	var mishaps []mishap
	for victim := -1; victim <= link.Guest; victim++ {
		for message := range messages {
			mishaps = append(mishaps, mishap{victim: victim, message: message + 1})
		}
		for edge := 1; edge <= edges && victim >= 0; edge++ {
			mishaps = append(mishaps, mishap{victim: victim, edge: edge})
		}
	}
	// Most of each run is the wait for an ENet answer that the TCP proxy never gives.
	places, endings := make(chan struct{}, 20), make([]string, len(mishaps))
	var all sync.WaitGroup
	for i, m := range mishaps {
		dirs := [2]string{t.TempDir(), t.TempDir()}
		places <- struct{}{}
		all.Go(func() {
			defer func() { <-places }()
			var err error
			if endings[i], err = m.try(dirs, rules); err != nil {
				t.Errorf("%+v: %v", m, err)
			}
		})
	}
	all.Wait()
	for _, ending := range []string{untraded + "0", untraded + "1", traded + "1", traded + "0"} {
		if !slices.Contains(endings, ending) {
			t.Errorf("no run ended %q", ending)
		}
	}
	if last := endings[messages-1]; last != traded+"0" {
		t.Errorf("a trade has over %d messages: the last cut left %q", messages, last)
	}
}
