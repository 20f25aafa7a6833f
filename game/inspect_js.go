package game

// Inspector gives [Shell.Inspect] to a program that has only frames. It may be called between ticks.
func (f *Frame) Inspector() func() Screen { return f.shell.Inspect }

// Alerts counts the calls of [Frame.Alert].
func (f *Frame) Alerts() int { return f.shell.alerts }
