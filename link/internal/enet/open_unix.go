//go:build !windows

package enet

import (
	"runtime"
	"syscall"

	"github.com/ebitengine/purego"
)

func libraryNames() []string {
	if runtime.GOOS == "darwin" {
		// Homebrew's folders are not on the loader's path.
		return []string{"libenet.7.dylib", "/opt/homebrew/lib/libenet.7.dylib", "/usr/local/lib/libenet.7.dylib"}
	}
	return []string{"libenet.so.7"}
}

func open(name string) (uintptr, error) { return purego.Dlopen(name, purego.RTLD_NOW) }

func lookUp(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

type cSocket int32

func closeOnExec(socket cSocket) { syscall.CloseOnExec(int(socket)) }
