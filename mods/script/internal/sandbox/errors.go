package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods/document"
)

const stackOverflow = "stack overflow (calls go 1,000 deep)"

var errInternal = errors.New("the game could not run the script")

// A site is a place in a script. gopher-lua is given the index of one in place
// of each line number, so that a message can name what was operated on.
type site struct {
	file     string
	line     int
	operands []operand
}

// An operand is named as Lua names it: the global 'x', the field 'y'.
type operand struct{ kind, name string }

func (p site) prefix() string {
	if p.line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.file, p.line)
}

func (p site) operand(i int) operand {
	if i < 0 || i >= len(p.operands) {
		return operand{}
	}
	return p.operands[i]
}

// A frame is a call that is under way. One that a tail call replaced has no function.
type frame struct {
	function *lua.LFunction
	site
}

func (f frame) isHelper() bool { return f.function != nil && f.function.Env == nil }

// rawFrame counts outwards from the running function, helpers included.
func (s *State) rawFrame(depth int) (_ frame, found bool) {
	debug, found := s.l.GetStack(depth)
	if !found {
		return frame{}, false
	}
	function, err := s.l.GetInfo("flS", debug, lua.LNil)
	if err != nil || debug.What == "main" { // the outermost frame stands for any that was replaced
		return frame{}, true
	}
	return frame{function.(*lua.LFunction), s.sites[max(debug.CurrentLine, 0)]}, true
}

// frame counts outwards as Lua does: 0 is the running function, and 1 its caller.
func (s *State) frame(level int) (_ frame, found bool) {
	for depth := 0; ; depth++ {
		s.Charge(2*callSteps + depth/callSteps)
		f, found := s.rawFrame(depth)
		if f.isHelper() {
			continue
		}
		if !found || level == 0 {
			return f, found
		}
		level--
	}
}

// nearestSite is the innermost place in a script.
func (s *State) nearestSite() site {
	for depth := range maxFrames {
		if f, found := s.rawFrame(depth); !found || f.line > 0 {
			return f.site
		}
	}
	return site{}
}

// A failure is an error on its way out.
type failure struct {
	value lua.LValue
	site  site // found when it is first caught
}

// Throw raises a value as it is.
func (s *State) Throw(value lua.LValue) { panic(&failure{value: value}) }

func (s *State) raiseAt(level int, message string) {
	f, _ := s.frame(level)
	s.Throw(s.NewString(f.prefix() + message))
}

// Raise is a built-in's error, which is placed at its caller.
func (s *State) Raise(format string, args ...any) { s.raiseAt(1, fmt.Sprintf(format, args...)) }

// raiseRuntime is an operator's error.
func (s *State) raiseRuntime(format string, args ...any) { s.raiseAt(0, fmt.Sprintf(format, args...)) }

// raiseOperand says that an operator cannot use the value of one of its operands.
func (s *State) raiseOperand(action string, position int, value lua.LValue) {
	caller, _ := s.rawFrame(1)
	if o := caller.operand(position); o.kind != "" && o.kind != "iterator" {
		s.raiseRuntime("attempt to %s %s '%.200s' (a %s value)", action, o.kind, o.name, TypeName(value))
	}
	s.raiseRuntime("attempt to %s a %s value", action, TypeName(value))
}

// try runs a built-in on the values at the top of the stack, and leaves its results there.
func (s *State) try(args int, work Builtin) (failed *failure) {
	guarded := s.newHelper(func(s *State) int {
		defer func() {
			if thrown := recover(); thrown != nil {
				failed = s.explain(thrown)
				// Without a trace gopher-lua would build one, at a cost that has no bound.
				panic(&lua.ApiError{Object: lua.LNil, StackTrace: "none"})
			}
		}()
		return work(s)
	})
	s.l.Insert(guarded, s.l.GetTop()-args+1)
	if err := s.l.PCall(args, lua.MultRet, nil); err != nil && failed == nil {
		return &failure{value: lua.LString(stackOverflow)}
	}
	return failed
}

// explain turns a panic into a failure, while the frames that led to it can still be read.
func (s *State) explain(thrown any) *failure {
	failed, ours := thrown.(*failure)
	if !ours {
		failed = &failure{}
	}
	if failed.site.line == 0 {
		failed.site = s.nearestSite()
	}
	_, fromMachine := thrown.(*lua.ApiError)
	// When a tail call overflows the stack, the machine panics looking for the line of a function that has not begun.
	running, _ := s.rawFrame(0)
	notBegun := running.function != nil && !running.function.IsG && running.line == 0
	switch {
	case ours:
	case s.spent != nil:
		failed.value = lua.LString(s.spent.Error())
	case fromMachine || notBegun: // it raises nothing else, since every operator has a fallback
		s.steps += overflowSteps
		failed.value = lua.LString(failed.site.prefix() + stackOverflow)
	default: // a fault of ours must not end the game either
		s.spent = fmt.Errorf("%w: %v", errInternal, thrown)
		failed.value = lua.LString(s.spent.Error())
	}
	return failed
}

// CheckStack overflows the stack if it has no room to protect one more call.
func (s *State) CheckStack() { s.Call(s.helpers["values"]) }

// catch is try for a script, which cannot catch the end of its allowance.
func (s *State) catch(args int) *failure {
	s.CheckStack()
	failed := s.try(args+1, func(s *State) int {
		s.l.Call(args, lua.MultRet)
		return s.l.GetTop()
	})
	if failed == nil {
		return nil
	}
	if s.spent != nil {
		panic(failed)
	}
	s.Charge(errorSteps)
	return failed
}

var placed = regexp.MustCompile(`(?s)^([^\n:]+\.lua):(\d+): *(.*)`)

// Protect runs work that uses the state, and gives what it raised. The fault has no file if no script was running.
func (s *State) Protect(work func()) *document.Fault {
	failed := s.try(0, func(*State) int {
		work()
		return 0
	})
	if failed == nil {
		return nil
	}
	fault := &document.Fault{File: failed.site.file, Line: failed.site.line, Reason: Describe(failed.value), OverLimit: s.spent != nil && !errors.Is(s.spent, errInternal)}
	if place := placed.FindStringSubmatch(fault.Reason); place != nil {
		fault.File, fault.Reason = place[1], place[3]
		fault.Line, _ = strconv.Atoi(place[2])
	}
	fault.Reason = strings.TrimSpace(fmt.Sprintf("%.300s", fault.Reason))
	return fault
}

// Locate gives the file and line at which a function was written, if it was.
func (s *State) Locate(function *lua.LFunction) (file string, line int) {
	if function.IsG {
		return "", 0
	}
	defined := s.sites[function.Proto.LineDefined]
	return defined.file, defined.line
}
