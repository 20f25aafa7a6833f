//go:build !linux && !js

package game

import "context"

// Windows and macOS keep a window's picture while it is out of sight.
func watchExposure(context.Context, func()) {}
