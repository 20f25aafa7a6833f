package saves

// Window is where the game's window last was. It is kept apart from the
// options, whose one backup would otherwise go at every move of the window.
type Window struct {
	Monitor       string `json:"monitor"`
	MonitorNumber int    `json:"monitor_number"`
	X             int    `json:"x"`
	Y             int    `json:"y"`
	Width         int    `json:"width"`
	Height        int    `json:"height"`
	Maximised     bool   `json:"maximised"`
}

func windowFormat() format { return format{name: "window", version: 1} }

func (s *Store) windowPath() string { return s.path("window.json") }

// Window reads where the window last was. If that is not known, for whatever
// reason, it is the zero value.
func (s *Store) Window() Window {
	var window Window
	if windowFormat().read(s.windowPath(), &window) != nil {
		return Window{}
	}
	return window
}

// SetWindow stores where the window is.
func (s *Store) SetWindow(window Window) error { return windowFormat().write(s.windowPath(), window) }
