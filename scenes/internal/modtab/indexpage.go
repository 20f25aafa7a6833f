package modtab

import (
	"cmp"
	"context"
	"image"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/mods"
	"linklings/mods/incoming"
	"linklings/mods/index"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/download"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/installer"
	"linklings/scenes/internal/page"
)

const (
	// maxRowsShown keeps a long index from slowing the frame. A search finds the rest.
	maxRowsShown = 100
	// searchFrom is how many entries an index has before it can be searched.
	searchFrom      = 7
	maxSkippedShown = 3
)

// indexPage is one index, as it was when the player opened it.
type indexPage struct {
	app     *app.App
	library mods.Library
	address string
	found   func(*game.Frame) // called once the address has proved to be an index's, if set

	cancel  context.CancelFunc // set once it has been asked for
	failure error
	index   *index.Index
	latest  []incoming.File

	installed       incoming.Installed
	search          string
	updates, others []incoming.File // that match the search
}

func browseIndex(f *game.Frame, a *app.App, address string, found func(*game.Frame)) {
	f.Push(&indexPage{app: a, library: mods.Library{Dir: a.Store.Dir()}, address: address, found: found})
}

func (*indexPage) Surface() game.Surface { return game.Desk }

func (p *indexPage) Close() (finish func()) { return p.cancel }

func (p *indexPage) fetch(f *game.Frame) {
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel, p.failure = cancel, nil
	f.Tasks().Go(func() func(*game.Frame) {
		defer cancel()
		fetched, err := index.Fetch(ctx, p.address)
		installed, unread := incoming.Survey(p.library)
		if err := cmp.Or(err, unread); err != nil {
			return func(*game.Frame) { p.failure = err }
		}
		latest := fetched.Latest()
		return func(f *game.Frame) {
			p.index, p.latest, p.installed = fetched, latest, installed
			p.filter()
			f.ResetFocus()
			if p.found != nil {
				p.found(f)
			}
		}
	})
}

func (p *indexPage) filter() {
	p.updates, p.others = nil, nil
	for _, file := range p.latest {
		words := strings.Join([]string{file.Name, file.ID, file.Author, file.Description}, " ")
		switch {
		case !strings.Contains(strings.ToLower(words), strings.ToLower(p.search)):
		case p.installed.Outdated(file) && file.GameVersion.HoldsThisGame():
			p.updates = append(p.updates, file)
		default:
			p.others = append(p.others, file)
		}
	}
}

func (p *indexPage) Run(f *game.Frame) {
	if p.cancel == nil {
		p.fetch(f)
	}
	title := f.T("index.title")
	if p.index != nil {
		title = p.index.Name
	}
	page.Run(f, title, func(card image.Rectangle) {
		f.Column("index", card, func(c *game.Column) { p.rows(f, c) })
	})
}

func (p *indexPage) rows(f *game.Frame, c *game.Column) {
	switch {
	case p.failure != nil:
		c.Warn(f.Explain(p.failure))
		c.Note(p.address)
		if c.Button(f.T("download.again")) {
			p.fetch(f)
		}
	case p.index == nil:
		c.Text(f.T("index.fetching", "host", hostOf(p.address)))
	default:
		p.entries(f, c)
	}
}

func (p *indexPage) entries(f *game.Frame, c *game.Column) {
	if len(p.latest) >= searchFrom && c.Field(f.T("index.search"), &p.search, game.Entry{Max: 40}) {
		p.filter()
	}
	if len(p.updates) > 1 && c.Button(f.T("index.update_all", "count", strconv.Itoa(len(p.updates)))) {
		p.propose(f, f.T("index.updates"), p.updates...)
	}
	p.section(f, c, f.T("index.updates"), p.updates)
	p.section(f, c, f.T("index.others"), p.others)
	if len(p.latest) == 0 {
		c.Text(f.T("index.empty"))
	} else if len(p.updates)+len(p.others) == 0 {
		c.Text(f.T("index.no_match"))
	}
	for _, skipped := range p.index.Skipped[:min(len(p.index.Skipped), maxSkippedShown)] {
		c.Warn(f.Explain(skipped))
	}
}

func (p *indexPage) section(f *game.Frame, c *game.Column, heading string, files []incoming.File) {
	if len(files) > 0 {
		c.Heading(heading)
	}
	for _, file := range files[:min(len(files), maxRowsShown)] {
		item := c.Item(file.Name+" ["+file.ID+"]", rowHeight)
		p.drawRow(f, item, file)
		if item.Pressed {
			p.propose(f, file.Name, file)
		}
	}
	if len(files) > maxRowsShown {
		c.Note(f.T("index.more", "count", strconv.Itoa(len(files)-maxRowsShown)))
	}
}

func (p *indexPage) drawRow(f *game.Frame, item game.Item, file incoming.File) {
	top, bottom := game.CutTop(item.Rect, item.Rect.Dy()/2)
	version := file.Version
	switch own, installed := p.installed[file.Key()]; {
	case own.Editable:
		top = drawTag(f, top, game.Plum1, f.T("index.editable"))
	case !file.GameVersion.HoldsThisGame():
		top = drawState(f, top, mods.Incompatible)
	case p.installed.Outdated(file):
		top, version = drawTag(f, top, game.Sea1, f.T("index.update")), own.Version+" → "+file.Version
	case installed:
		top = drawTag(f, top, game.Moss1, f.T("index.installed"))
	}
	if file.Kind == incoming.Cart {
		top = drawTag(f, top, game.Ink2, f.T("index.cart"))
	}
	if file.Author != "" {
		version += " · " + f.T("download.by", "author", file.Author)
	}
	f.TextIn(top, game.AlignLeft, item.Ink, file.Name)
	_, top = game.CutLeft(top, min(f.Width(file.Name)+6, top.Dx()))
	if top.Dx() > f.Width("…") {
		f.TextIn(top, game.AlignLeft, item.Dim, version)
	}
	sizeText := download.SizeText(f, file.Size)
	size, bottom := game.CutRight(bottom, f.Width(sizeText)+8)
	f.TextIn(size.Sub(image.Pt(2, 0)), game.AlignRight, item.Dim, sizeText)
	f.TextIn(bottom, game.AlignLeft, item.Dim, file.Description)
}

// propose works out what some files take, and asks the player.
func (p *indexPage) propose(f *game.Frame, title string, wanted ...incoming.File) {
	request := installer.Request{Title: title, Wanted: wanted, Open: p.index.Open}
	errand.Run(f, func() (err error) {
		if request.Installed, err = incoming.Survey(p.library); err == nil {
			request.Plan, err = incoming.Resolve(wanted, p.index.Files, request.Installed)
		}
		return err
	}, func(f *game.Frame) {
		request.Agree, request.Terms = agreement(f, request.Installed, wanted[0]), p.origin(f, request.Plan.Fetch)
		if len(wanted) == 1 {
			request.Terms = strings.TrimSpace(wanted[0].Description + "\n" + request.Terms)
		}
		request.Then = func(f *game.Frame) { p.tellInstalled(f, wanted) }
		installer.Ask(f, p.app, request)
	})
}

func agreement(f *game.Frame, installed incoming.Installed, file incoming.File) string {
	switch own, has := installed[file.Key()]; {
	case installed.Outdated(file):
		return f.T("index.update")
	case has && own.Version == file.Version:
		return f.T("index.reinstall")
	}
	return f.T("modtab.install")
}

// origin says how much comes from where.
func (p *indexPage) origin(f *game.Frame, files []incoming.File) string {
	var hosts []string
	for _, file := range files {
		if host := hostOf(file.URL); !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	text := f.T("index.from", "size", download.SizeText(f, incoming.Size(files)), "hosts", strings.Join(hosts, ", "))
	if strings.HasPrefix(p.address, "http://") { // the hashes can then be changed along with the files
		text += " " + f.T("index.plain")
	}
	return text
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return incoming.Printable(parsed.Host, index.MaxAddress)
}

func (p *indexPage) tellInstalled(f *game.Frame, wanted []incoming.File) {
	var names []string
	for _, file := range wanted {
		names = append(names, file.Name+" "+file.Version)
	}
	var installed incoming.Installed
	errand.Run(f, func() (err error) {
		installed, err = incoming.Survey(p.library)
		return err
	}, func(f *game.Frame) {
		p.installed = installed
		p.filter()
		f.Toast(f.T("index.done", "names", strings.Join(names, ", ")))
	})
}
