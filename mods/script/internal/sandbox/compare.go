package sandbox

import lua "github.com/yuin/gopher-lua"

func comparison(holds func(a, b lua.LValue) bool) Builtin {
	return func(s *State) int { return s.Return(lua.LBool(holds(current(s.Arg(1)), s.Arg(2)))) }
}

// sharedMetamethod is a comparison's, which both sides must have.
func (s *State) sharedMetamethod(a, b lua.LValue, event string) lua.LValue {
	method := s.metamethod(a, event)
	s.chargeCompared(method)
	if a.Type() != b.Type() || method != s.metamethod(b, event) {
		return lua.LNil
	}
	return method
}

func (s *State) equal(a, b lua.LValue) bool {
	s.chargeCompared(a)
	if same := a == b; same || a.Type() != lua.LTUserData {
		return same
	}
	method := s.sharedMetamethod(a, b, "__eq")
	return method != lua.LNil && lua.LVAsBool(s.Call(method, a, b))
}

func both[T lua.LNumber | lua.LString](a, b lua.LValue) (x, y T, ok bool) {
	x, leftFits := a.(T)
	y, rightFits := b.(T)
	return x, y, leftFits && rightFits
}

func (s *State) less(a, b lua.LValue) bool {
	if x, y, ok := both[lua.LNumber](a, b); ok {
		return x < y
	}
	if x, y, ok := both[lua.LString](a, b); ok {
		s.chargeCompared(a)
		return x < y
	}
	method := s.sharedMetamethod(a, b, "__lt")
	if method == lua.LNil {
		s.raiseOrder(a, b)
	}
	return lua.LVAsBool(s.Call(method, a, b))
}

func (s *State) lessOrEqual(a, b lua.LValue) bool {
	if x, y, ok := both[lua.LNumber](a, b); ok {
		return x <= y
	}
	if x, y, ok := both[lua.LString](a, b); ok {
		s.chargeCompared(a)
		return x <= y
	}
	if method := s.sharedMetamethod(a, b, "__le"); method != lua.LNil {
		return lua.LVAsBool(s.Call(method, a, b))
	}
	method := s.sharedMetamethod(a, b, "__lt")
	if method == lua.LNil {
		s.raiseOrder(a, b)
	}
	return lua.LVIsFalse(s.Call(method, b, a))
}

func (s *State) raiseOrder(a, b lua.LValue) {
	if a.Type() == b.Type() {
		s.raiseRuntime("attempt to compare two %s values", TypeName(a))
	}
	s.raiseRuntime("attempt to compare %s with %s", TypeName(a), TypeName(b))
}
