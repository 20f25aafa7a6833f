package saves

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"linklings/game/world"
)

func linksFormat() format { return format{name: "links", version: 1, backups: 1} }

// linksFile holds one save's link play, outside its slot and backups. So a battle is
// stored without saving the game, or opening it, and outlasts going back to a backup.
type linksFile struct {
	world.Links
	// Promised holds the partner in each trade that is not yet known to be done.
	Promised map[string]world.Friend `json:"promised,omitempty"`
}

// LinkBook is where link play is noted for a save. It is safe for concurrent use.
type LinkBook struct {
	store *Store
	save  string // empty while the folder has no save
}

// LinkBook returns that of the save with an id. With none, what is noted goes to the next new game.
func (s *Store) LinkBook(save string) LinkBook { return LinkBook{s, save} }

// shortID stands for an id of any length and spelling.
func shortID(id string) string { return checksum([]byte(id))[:16] }

// CardID is what other players know a save again by. It tells nothing of the save's own id.
func (s *Save) CardID() string { return shortID("card " + s.ID) }

func (b LinkBook) path() string { return b.store.path("links", shortID(b.save)) }

// NoteBattle counts a battle, once however often it is told, and meets the opponent.
func (b LinkBook) NoteBattle(match string, opponent world.Friend) error {
	opponent.Met = time.Now().UnixMilli()
	return b.change(func(file *linksFile) {
		file.Merge(world.Links{Battles: []string{shortID(match)}})
		file.Meet(opponent)
	})
}

// NotePartner comes before a trade is confirmed. The partner is met if it is ever done.
func (b LinkBook) NotePartner(trade string, partner world.Friend) error {
	partner.Met = time.Now().UnixMilli()
	return b.change(func(file *linksFile) {
		// It keeps its place in time, however late the ruling comes.
		latest := world.Links{Friends: file.Friends[:min(len(file.Friends), 1)]}
		latest.Meet(partner)
		put(&file.Promised, trade, latest.Friends[0])
	})
}

func (b LinkBook) change(edit func(*linksFile)) error {
	return locked(b.path(), func() error {
		file, err := b.read()
		if err != nil {
			return err
		}
		edit(&file)
		return linksFormat().write(b.path(), file)
	})
}

// Read gives all that is known of the save's link play, to be merged into it.
func (b LinkBook) Read() (world.Links, error) {
	file, err := b.read()
	return file.Links, err
}

// read takes a damaged file for an empty one, since the save has all that it has taken in.
func (b LinkBook) read() (linksFile, error) {
	var file linksFile
	err := linksFormat().readOrBackup(b.path(), &file)
	if errors.Is(err, Missing) || broken(err) {
		file, err = linksFile{}, nil
	}
	trades, unread := b.store.Journal().read()
	if err = errors.Join(err, unread); err != nil {
		return linksFile{}, err
	}
	var done world.Links
	for _, p := range trades.promises {
		if p.Save != b.save || !trades.rulings[p.Trade].Done || trades.betweenOwnSaves(p.Trade) {
			continue
		}
		done.Trades = append(done.Trades, shortID(p.Trade))
		if partner, known := file.Promised[p.Trade]; known {
			done.Friends = append(done.Friends, partner)
		}
	}
	file.Merge(done)
	maps.DeleteFunc(file.Promised, func(trade string, _ world.Friend) bool { return trades.ruled(trade) || !trades.promised(trade, b.save) })
	return file, nil
}

// betweenOwnSaves tells a trade that had no link: only there does one journal decide for both sides.
func (l *ledger) betweenOwnSaves(trade string) bool {
	promises := l.byTrade[trade]
	return len(promises) > 1 && !slices.ContainsFunc(promises, func(p *tradePromise) bool { return p.Decider != "" })
}

// applyLinks brings a save up to date with its book. One that cannot be read must not lock the player out.
func (s *Store) applyLinks(save *Save) {
	links, _ := s.LinkBook(save.ID).Read() // tried again at the next load
	save.State.Club.Merge(links)
}

// inheritLinks gives a new game whatever was played before the folder had any save.
func (s *Store) inheritLinks(save *Save) {
	unowned := s.LinkBook("").path()
	if exists(unowned) && renameFile(unowned, s.LinkBook(save.ID).path()) == nil {
		_ = linksFormat().remove(unowned) // only its backup is left
		s.applyLinks(save)
	}
}

// LatestSave is the one that link play counts for when the player has brought none: the
// last to be written on a shelf, or else on any. It is nil if the folder has no save.
func (s *Store) LatestSave(shelf Shelf) *Save {
	folder, _ := shelf.folder()                                  // a bad one matches none
	names, _ := fs.Glob(os.DirFS(s.dir), "slots/*/*"+saveSuffix) // the pattern is sound
	var latest *Save
	onShelf := false
	for _, name := range names {
		save, here := new(Save), path.Base(path.Dir(name)) == folder
		if onShelf && !here || saveFormat().readOrBackup(s.path(name), save) != nil {
			continue
		}
		if latest == nil || here && !onShelf || save.Written.After(latest.Written) {
			latest, onShelf = save, here
		}
	}
	return latest
}
