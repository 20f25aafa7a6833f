//go:build !unix

package crash

import "os"

func lowerPriority(*os.Process) {}
