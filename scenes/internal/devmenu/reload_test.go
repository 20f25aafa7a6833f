package devmenu_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/mods"
	"linklings/scenes/internal/app"
)

// untilMusic waits for the reload in which the yard has some music, which marks an edit.
func (w *workshop) untilMusic(name string) {
	w.Until("the yard plays "+name, func() bool { return w.scene.Adventure().Data().Maps["yard"].Music == name })
}

func music(name string) string { return fmt.Sprintf("patch.maps.yard.music = %q", name) }

func TestEveryWayOfSavingReachesTheAdventure(t *testing.T) {
	w := newWorkshop(t, "kindlet")
	w.play()
	at := w.state().Place
	path := func(name string) string { return filepath.Join(w.mod, name) }

	w.write("text/en/yard.toml", words+`"After"`)
	w.See("Mods reloaded.")
	w.write("data/new/deep/music.toml", music("new folder"))
	w.untilMusic("new folder")

	w.write("data/new/deep/.draft", music("renamed over"))
	must(t, os.Rename(path("data/new/deep/.draft"), path("data/new/deep/music.toml")))
	w.untilMusic("renamed over")

	must(t, os.Rename(path("data/new"), path("data/old")))
	w.write("data/old/deep/music.toml", music("moved folder"))
	w.untilMusic("moved folder")
	for i := range 50 {
		w.write("data/old/deep/music.toml", music(fmt.Sprint("burst ", i)))
	}
	w.untilMusic("burst 49")

	must(t, os.Rename(w.mod, w.mod+".away"))
	w.See("is missing")
	must(t, os.CopyFS(w.mod, os.DirFS(w.mod+".away")))
	must(t, os.RemoveAll(path("data/old")))
	w.untilMusic("")

	w.Tap(game.Confirm)
	w.See("After")
	if w.state().Place != at {
		t.Errorf("the player is at %v, and was at %v", w.state().Place, at)
	}
}

func TestBrokenEditKeepsTheLastGoodContentAndTheSave(t *testing.T) {
	w := newWorkshop(t, "newt")
	w.play()
	saved := filepath.Join(w.dir, "slots", "dawn", "1.save")
	file, err := os.ReadFile(saved)
	must(t, err)
	before := w.state().Clone()

	w.write("text/en/yard.toml", words+`"Unclosed`)
	w.See("text/en/yard.toml:3:")
	w.Shot("develop-broken")
	w.Tap(game.Confirm)
	w.See("Before")
	w.untilFree()

	w.write("data/newt.toml", "")
	w.write("text/en/yard.toml", words+`"Mended"`)
	w.See("It would leave you with no creature")
	w.write("data/newt.toml", newt+"\n[patch.maps.yard]\nmusic = \"mended\"")
	w.untilMusic("mended")
	w.Until("the error has gone", func() bool { return !w.Sees("Not reloaded") })

	before.Ticks = w.state().Ticks
	now, err := os.ReadFile(saved)
	must(t, err)
	if !reflect.DeepEqual(before, w.state()) || string(now) != string(file) {
		t.Errorf("the state is %+v, and was %+v", w.state(), before)
	}
}

func TestWhatAnEditTakesAwayWaitsInTheSave(t *testing.T) {
	w := newWorkshop(t, "kindlet", "newt")
	w.play()
	w.write("data/newt.toml", "")
	w.See("Kept safe in the save")
	w.Tap(game.Menu)
	w.Press(w.T("world.menu.save"))
	w.See(w.T("world.saved"))
	w.Close()

	w.play()
	w.write("data/newt.toml", newt)
	w.See("Back with their mod: Newt")
	if party := w.state().Party; len(party) != 2 || party[1].ID != "newt" || party[1].Level != 40 {
		t.Errorf("the party is %+v", party)
	}
}

func TestReloadWaitsForScriptsBattlesAndLinkPlay(t *testing.T) {
	w := newWorkshop(t, "kindlet")
	w.write("data/talk.toml", `patch.maps.yard.things.sign.talk = "say sign; wild spoolip 2; link"`)
	w.play()
	g := w.scene.Adventure()
	edit := func(during string) {
		before := w.App.Watcher.LastEdit([]string{w.mod})
		w.write("data/music.toml", music(during))
		w.Until("the edit is noticed", func() bool { return w.App.Watcher.LastEdit([]string{w.mod}) > before })
		w.Tick(40)
	}
	w.Tap(game.Confirm)
	w.See("Before")
	edit("script")
	w.Until("the battle is on", func() bool { w.Tap(game.Confirm); return w.InBattle() })
	edit("battle")
	w.Until("the club is open", func() bool {
		w.Fight()
		return strings.HasPrefix(fmt.Sprintf("%T", w.Screen().Top), "*club.")
	})
	edit("link")
	w.Tap(game.PreviousTab)
	if w.scene.Adventure() != g || g.Prompt().Kind != world.Link || w.Sees("Developer") {
		w.Fatalf("the adventure was reloaded, or has its menu in link play")
	}
	w.Tap(game.Back)
	w.untilMusic("link")
}

func TestLauncherReloadsAndModsTabNamesTheMistake(t *testing.T) {
	w := newWorkshop(t)
	w.write("text/en/tab.toml", `launcher.tab.play = "FIRST`)
	w.launch()
	w.See("A linked mod is left out.")
	w.write("text/en/tab.toml", `launcher.tab.play = "SECOND"`)
	w.See("SECOND")

	w.App.Tab = app.ModsTab
	w.See("Ready")
	w.write("text/en/tab.toml", `launcher.tab.play = "THIRD`)
	w.See("Failed")
	w.See("The last good version plays on.")
	w.Shot("develop-launcher")
	if !w.Sees("SECOND") {
		w.Fatalf("the last good content has gone")
	}
	w.write("text/en/tab.toml", `launcher.tab.play = "THIRD"`)
	w.See("THIRD")
	w.See("Ready")
}

func TestModThatIsLinkedWhileTheGameRunsIsLoadedAndWatched(t *testing.T) {
	w := newWorkshop(t)
	must(t, os.RemoveAll(mods.Library{Dir: w.dir}.ModsFolder()))
	w.write("text/en/tab.toml", `launcher.tab.play = "FIRST"`)
	w.launch()
	w.See("PLAY")
	w.link()
	w.See("FIRST")

	linked := w.App.Watcher.LastEdit(nil)
	w.Until("the folder is watched", func() bool {
		w.write("text/en/tab.toml", `launcher.tab.play = "SECOND"`)
		return w.App.Watcher.LastEdit([]string{w.mod}) > linked
	})
	w.See("SECOND")
}
