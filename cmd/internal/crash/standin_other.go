//go:build !unix

package crash

import "os/exec"

// standIn is the reporter itself, where there is no shell.
func standIn(self string) *exec.Cmd { return exec.Command(self) }
