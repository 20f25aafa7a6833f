package game

import (
	"runtime"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// A keyboardLayout caches what the system's layout has on each key, as asking
// is a round trip to the window's thread.
type keyboardLayout map[string]string

// character is [Devices.Character] for the real keyboard.
func (l keyboardLayout) character(key string) string {
	character, known := l[key]
	if !known {
		character = strings.ToUpper(strings.TrimSpace(askLayout(key)))
		l[key] = character
	}
	return character
}

func askLayout(name string) string {
	var key ebiten.Key
	switch {
	case key.UnmarshalText([]byte(name)) != nil:
		return ""
	case strings.HasPrefix(key.String(), "Numpad"): // its 1 must not read as the other 1
		return ""
	case key == ebiten.KeyIntlBackslash && runtime.GOOS == "windows": // Ebitengine has no code for it there, and would end the game
		return ""
	}
	return ebiten.KeyName(key)
}
