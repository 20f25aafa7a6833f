// Package version names the build that is running.
package version

import "runtime/debug"

// release is set by `make dist`.
var release string

// String gives the release, or else what the Go tool recorded of the checkout.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
