package script

import (
	"context"
	"errors"
	"runtime/metrics"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// What a script may use. Steps are the limit that honest mistakes meet, and are
// the same on every machine; time and allocation catch steps that cost far more
// than others.
const (
	maxSteps     = 1_000_000 // in one call from the game
	bytesPerStep = 16        // what a built-in may handle for the price of a step
	maxTime      = 400 * time.Millisecond
	maxAllocated = 96 << 20 // in one call, counting garbage
	maxKept      = 32 << 20 // between calls
	maxString    = 64 << 10
	maxList      = 1 << 14
	maxCallDepth = 200

	stepsPerCheck = 256
	// A gap between checks counts for no more than this, so that a machine
	// which stalls does not get a mod blamed.
	maxGap = 75 * time.Millisecond
)

var (
	errEndless = errors.New("the script ran too long; is there an endless loop?")
	errMemory  = errors.New("the script used too much memory")
	errString  = errors.New("a string grew past 64 KiB")
	errPattern = errors.New("a pattern took too long to match")
)

// Otherwise t[n] = x fills memory with n empty places in one instruction.
func init() { lua.MaxArrayIndex = maxList }

// A meter is the context of a Lua state, which asks for Done before every
// instruction. Once spent it stays spent, so pcall cannot outlast it.
type meter struct {
	context.Context
	closed chan struct{}
	spent  error

	steps, nextCheck int
	elapsed          time.Duration
	checked          time.Time
	heap             [1]metrics.Sample
	heapWas          uint64
	allocated        uint64 // in this call
	unweighed        uint64 // since the state was last weighed
}

func newMeter() *meter {
	m := &meter{Context: context.Background(), closed: make(chan struct{})}
	m.heap[0].Name = "/gc/heap/allocs:bytes"
	close(m.closed)
	return m
}

func (m *meter) Err() error { return m.spent }

func (m *meter) Done() <-chan struct{} {
	if m.add(1, errEndless); m.spent != nil {
		return m.closed
	}
	return nil
}

// begin starts the allowance of one call.
func (m *meter) begin() {
	m.steps, m.nextCheck, m.elapsed, m.allocated, m.checked = 0, stepsPerCheck, 0, 0, time.Now()
	m.readHeap()
}

// readHeap gives what the whole process has allocated since it was last called.
func (m *meter) readHeap() uint64 {
	metrics.Read(m.heap[:])
	grown := m.heap[0].Value.Uint64() - m.heapWas
	m.heapWas += grown
	return grown
}

func (m *meter) add(steps int, reason error) {
	if m.steps += steps; m.steps >= m.nextCheck {
		m.check(reason)
	}
}

func (m *meter) check(reason error) {
	now, grown := time.Now(), m.readHeap()
	m.elapsed, m.checked, m.nextCheck = m.elapsed+min(now.Sub(m.checked), maxGap), now, m.steps+stepsPerCheck
	m.allocated, m.unweighed = m.allocated+grown, m.unweighed+grown
	switch {
	case m.spent != nil:
	case m.steps > maxSteps || m.elapsed > maxTime:
		m.spent = reason
	case m.allocated > maxAllocated:
		m.spent = errMemory
	}
}

// charge bills a built-in's work, and ends the script if it cannot pay.
func (m *meter) charge(l *lua.LState, steps int, reason error) {
	if m.add(steps, reason); m.spent != nil {
		l.RaiseError("%v", m.spent)
	}
}

// chargeString bills a string that is about to be made.
func (m *meter) chargeString(l *lua.LState, size int) {
	if size > maxString {
		m.spent = errString
	}
	m.charge(l, size/bytesPerStep, errEndless)
}

// weigh estimates the bytes that can be reached from roots, up to just past maxKept.
func weigh(roots []lua.LValue) (bytes int) {
	const slot, entry, object = 16, 64, 128
	seen := map[lua.LValue]bool{}
	for len(roots) > 0 && bytes <= maxKept {
		value := roots[len(roots)-1]
		roots = roots[:len(roots)-1]
		if kind := value.Type(); kind != lua.LTString && kind != lua.LTTable && kind != lua.LTFunction || seen[value] {
			continue
		}
		seen[value] = true
		switch value := value.(type) {
		case lua.LString:
			bytes += len(value)
		case *lua.LTable:
			bytes += object + slot*value.MaxN()
			roots = append(roots, value.Metatable)
			value.ForEach(func(key, item lua.LValue) {
				bytes += entry
				roots = append(roots, key, item)
			})
		case *lua.LFunction:
			bytes += object
			for _, upvalue := range value.Upvalues {
				if upvalue != nil && upvalue.Value() != nil {
					roots = append(roots, upvalue.Value())
				}
			}
		}
	}
	return bytes
}
