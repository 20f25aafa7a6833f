package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// The released game is a window program, so that no console opens with it.
// Run from a prompt, it borrows that one for whatever is not redirected.
func init() {
	const parentProcess = ^uintptr(0)
	redirected := func(file *os.File) bool {
		kind, _ := windows.GetFileType(windows.Handle(file.Fd()))
		return kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE
	}
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_WRONLY, 0)
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if err == nil && !redirected(*stream) {
			*stream = console
		}
	}
}
