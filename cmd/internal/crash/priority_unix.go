//go:build unix

package crash

import (
	"os"
	"syscall"
)

// lowerPriority keeps the reporter's start from slowing the program's own.
func lowerPriority(reporter *os.Process) {
	const lowest = 19
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, reporter.Pid, lowest) // it reports all the same
}
