package sandbox

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func FuzzScript(f *testing.F) {
	for _, generate := range generators {
		f.Add(generate(dice{rand.New(rand.NewPCG(1, 0))}))
	}
	f.Fuzz(func(t *testing.T, source string) {
		s := New()
		s.Globals.SetBuiltins(s, map[string]Builtin{"out": (*State).Args})
		fault := s.Protect(func() {
			if program, err := s.Load("s.lua", text(source)); err == nil {
				s.Call(program)
			}
		})
		if fault != nil && strings.HasPrefix(fault.Reason, errInternal.Error()) {
			t.Error(fault)
		}
	})
}
