//go:build unix

package crash

import "os/exec"

// standIn is a shell that waits in the reporter's place, and becomes it after a crash.
func standIn(self string) *exec.Cmd {
	const wait = `trap '' HUP INT QUIT TERM; IFS= read -r line && ` + firstLineVariable + `="$line
" exec "$0"`
	return exec.Command("/bin/sh", "-c", wait, self)
}
