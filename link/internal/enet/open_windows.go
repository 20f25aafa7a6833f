package enet

import "syscall"

func libraryNames() []string { return []string{"enet.dll", "libenet-7.dll"} }

func open(name string) (uintptr, error) {
	handle, err := syscall.LoadLibrary(name)
	return uintptr(handle), err
}

func lookUp(library uintptr, name string) (uintptr, error) {
	return syscall.GetProcAddress(syscall.Handle(library), name)
}

type cSocket syscall.Handle

func closeOnExec(socket cSocket) { syscall.CloseOnExec(syscall.Handle(socket)) }
