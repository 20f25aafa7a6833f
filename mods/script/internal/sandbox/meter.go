package sandbox

import (
	"errors"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// What a script may use. All of it is counted and none measured, so a script
// gets as far on one machine as on another.
const (
	MaxSteps  = 8_000_000 // in one call from the game
	maxMade   = 64 << 20  // bytes in one call, garbage included
	maxKept   = 32 << 20  // bytes between calls
	maxString = 64 << 10
	maxValues = 20_000 // from one built-in
	// A call takes up to three frames, as through pcall, and 200 places on the stack.
	maxFrames = 3<<10 + 16
	maxStack  = 1 << 18
)

// What work costs. A step is one instruction of the virtual machine.
const (
	helperSteps     = 2
	callSteps       = 4
	numberTextSteps = 16           // to write a number or read one
	overflowSteps   = maxStack / 8 // the machine copies a full stack to report it
	errorSteps      = 300
	bytesPerStep    = 16 // made, or gone through one by one
	comparedPerStep = 256
	movedPerStep    = 32 // items of a list
	valuesPerStep   = 2
)

var (
	errEndless = errors.New("the script ran past 8 million steps; is there an endless loop?")
	errPattern = errors.New("a pattern took too long to match: the script ran past 8 million steps")
	errMade    = errors.New("the script used too much memory: over 64 MiB in one call")
	errKept    = errors.New("the script used too much memory: it keeps over 32 MiB")
	errString  = errors.New("a string grew past 64 KiB")
)

// A meter counts a script's work. Once spent it stays spent, so pcall cannot outlast it.
type meter struct {
	spent       error
	steps, made int // in this call
	code        int // bytes of all that was compiled
	kept        int // bytes, when the state was last weighed
	unweighed   int // bytes made since
}

// Done is asked before every instruction, since the meter is the machine's context.
func (m *meter) Done() <-chan struct{} {
	m.Charge(1)
	return nil
}

func (m *meter) Err() error                  { return m.spent }
func (m *meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (m *meter) Value(any) any               { return nil }

// Begin starts the allowance of one call from the game.
func (m *meter) Begin() { m.steps, m.made = 0, 0 }

// Steps tells how many this call has taken.
func (m *meter) Steps() int { return m.steps }

// Charge counts work, and ends the script if it is past its allowance.
func (m *meter) Charge(steps int) {
	m.steps += steps
	if m.steps > MaxSteps {
		m.exhaust(errEndless)
	}
}

func (m *meter) exhaust(limit error) {
	if m.spent == nil {
		m.spent = limit
	}
	m.steps = MaxSteps
	panic(m.spent)
}

// allocate counts memory that is about to be taken.
func (m *meter) allocate(bytes int) {
	m.made += bytes
	m.unweighed += bytes
	if m.made > maxMade {
		m.exhaust(errMade)
	}
	m.Charge(bytes / bytesPerStep)
}

func (m *meter) checkLength(length int) {
	if length > maxString {
		m.exhaust(errString)
	}
}

// NewString counts a string that has just been made.
func (m *meter) NewString(text string) lua.LValue {
	m.checkLength(len(text))
	m.allocate(stringBytes(len(text)))
	return lua.LString(text)
}

// substring copies part of a string, which would otherwise keep the whole alive.
func (m *meter) substring(part string) lua.LValue { return m.NewString(strings.Clone(part)) }

// chargeCompared counts hashing a value or comparing it with another.
func (m *meter) chargeCompared(value lua.LValue) {
	if text, ok := value.(lua.LString); ok {
		m.Charge(len(text) / comparedPerStep)
	}
}

// A buffer builds a string within the limit.
type buffer struct {
	*meter
	text []byte
}

func (b *buffer) write(text string) {
	b.checkLength(len(b.text) + len(text))
	b.Charge(1)
	b.allocate(len(text)) // now, since a script may be called before the string is done
	b.text = append(b.text, text...)
}

func (b *buffer) result() lua.LValue { return b.NewString(string(b.text)) }
