package optiontab

import (
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

const (
	maxBindings   = 4
	listenSeconds = 5
)

// controls rebinds the keyboard, or the pad.
type controls struct {
	app *app.App
	pad bool
}

func actionName(f *game.Frame, a game.Action) string { return f.T("options.action." + a.String()) }

// mustStayBound reports that the game cannot be played, or the binding undone, without a.
func mustStayBound(a game.Action) bool { return a <= game.Menu }

func (k controls) bound(a game.Action) []string { return k.app.Settings().Buttons(a, k.pad) }

func (k controls) bindings(o *saves.Options) *map[string][]string {
	if k.pad {
		return &o.Buttons
	}
	return &o.Keys
}

func (k controls) dialog(title string) game.Scene {
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		for _, a := range game.Actions() {
			var labels []string
			for _, button := range k.bound(a) {
				labels = append(labels, f.ButtonLabel(button))
			}
			if c.Link(actionName(f, a), strings.Join(labels, " · ")) {
				f.Push(k.actionDialog(f, a))
			}
		}
		c.Space(3)
		f.Irreversible(f.T("options.reset"))
		if c.If(len(*k.bindings(&k.app.Options)) > 0).Button(f.T("options.reset")) {
			k.app.SetOptions(func(o *saves.Options) { *k.bindings(o) = nil })
			f.Toast(f.T("options.was_reset"))
		}
	})
}

func (k controls) actionDialog(f *game.Frame, a game.Action) game.Scene {
	return game.Dialog(actionName(f, a), func(f *game.Frame, c *game.Column) {
		bound := k.bound(a)
		add := f.T("options.add")
		if len(bound) >= maxBindings {
			add = ""
		}
		switch c.Buttons(f.T("options.replace"), add) {
		case 0:
			f.Push(k.listen(f, a, nil))
		case 1:
			f.Push(k.listen(f, a, bound))
		}
		for _, button := range bound {
			if c.If(len(bound) > 1 || !mustStayBound(a)).Link(f.ButtonLabel(button), f.T("options.remove")) {
				k.store(map[game.Action][]string{a: without(bound, button)})
			}
		}
	})
}

// listen waits for the button to bind beside those kept. As any button may be
// the one, it is left by waiting, or with the other device.
func (k controls) listen(f *game.Frame, a game.Action, kept []string) game.Scene {
	const ticksPerSecond = 60
	deadline := f.Ticks() + listenSeconds*ticksPerSecond
	question := "options.press_key"
	if k.pad {
		question = "options.press_button"
	}
	return game.Dialog("", func(f *game.Frame, c *game.Column) {
		left := (deadline - f.Ticks() + ticksPerSecond - 1) / ticksPerSecond
		c.Text(f.T(question, "action", actionName(f, a)))
		c.Note(f.T("options.or_wait", "seconds", strconv.Itoa(left)))
		button, pressed := f.AnyButton()
		if pressed || left <= 0 {
			f.Pop()
		}
		if pressed && game.IsPad(button) == k.pad {
			k.bind(f, a, kept, button)
		}
	})
}

// bind gives a button to one action, taking it from any other. An action that
// is left with nothing gets the buttons that were replaced.
func (k controls) bind(f *game.Frame, a game.Action, kept []string, button string) {
	changes := map[game.Action][]string{a: append([]string{button}, without(kept, button)...)}
	for _, other := range game.Actions() {
		if other == a || !slices.Contains(k.bound(other), button) {
			continue
		}
		args := []string{"button", f.ButtonLabel(button), "action", actionName(f, other)}
		rest, news := without(k.bound(other), button), "options.taken"
		if len(rest) == 0 && len(kept) == 0 && len(k.bound(a)) > 0 {
			rest, news = k.bound(a), "options.swapped"
		}
		if len(rest) == 0 && mustStayBound(other) {
			f.Push(game.Notice(f.T("options.needed", args...)))
			return
		}
		changes[other] = rest
		f.Toast(f.T(news, args...))
	}
	k.store(changes)
}

func (k controls) store(changes map[game.Action][]string) {
	k.app.SetOptions(func(o *saves.Options) {
		bindings := k.bindings(o)
		if *bindings == nil {
			*bindings = map[string][]string{}
		}
		for a, buttons := range changes {
			(*bindings)[a.String()] = buttons
		}
	})
}

func without(buttons []string, button string) []string {
	return slices.DeleteFunc(slices.Clone(buttons), func(b string) bool { return b == button })
}
