package output

import "golang.org/x/sys/windows"

var countDevices = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")

func hasDevice() bool {
	count, _, _ := countDevices.Call()
	return uint32(count) > 0
}
