package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// The released game is a window program, so that no console opens with it.
// Run from a prompt, it borrows that one for whatever is not redirected.
func init() {
	const parentProcess = ^uintptr(0)
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_WRONLY, 0)
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if kind := kindOf(*stream); err == nil && kind != windows.FILE_TYPE_DISK && kind != windows.FILE_TYPE_PIPE {
			*stream = console
		}
	}
}

func kindOf(file *os.File) uint32 {
	kind, _ := windows.GetFileType(windows.Handle(file.Fd()))
	return kind
}

// alert shows an error in a box if standard error leads nowhere, as after a double click.
func alert(text string) {
	if words, err := windows.UTF16PtrFromString(text); err == nil && kindOf(os.Stderr) == windows.FILE_TYPE_UNKNOWN {
		_, _ = windows.MessageBox(0, words, windows.StringToUTF16Ptr("Linklings"), windows.MB_ICONERROR)
	}
}
