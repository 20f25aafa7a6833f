//go:build !linux && !windows && !js

package output

// A Mac has its own speaker, and its system moves sound between devices.
func hasDevice() bool { return true }
