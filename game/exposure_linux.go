package game

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// watchExposure calls exposed whenever the window needs painting again, until
// ctx ends. X11 without a compositor forgets what is covered or minimised, and
// Ebitengine does not pass on its request to repaint, so a second connection listens for it.
func watchExposure(ctx context.Context, exposed func()) {
	xgb.Logger.SetOutput(io.Discard) // it remarks on every display that needs no password
	display, err := xgb.NewConn()
	if err != nil {
		return
	}
	defer context.AfterFunc(ctx, display.Close)()
	const property = "_NET_WM_PID"
	pid, err := xproto.InternAtom(display, false, uint16(len(property)), property).Reply()
	if err != nil {
		return
	}
	// A window manager that is just framing the window can hide it from one search.
	for root := xproto.Setup(display).DefaultScreen(display).Root; !listenToOwnWindows(display, root, pid.Atom); {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
	for {
		exposed()
		if event, failure := display.WaitForEvent(); event == nil && failure == nil {
			return
		}
	}
}

// listenToOwnWindows asks for the exposures of this process's windows, at and under a window.
func listenToOwnWindows(display *xgb.Conn, window xproto.Window, pid xproto.Atom) (found bool) {
	owner, err := xproto.GetProperty(display, false, window, pid, xproto.AtomCardinal, 0, 1).Reply()
	if err == nil && len(owner.Value) == 4 {
		return int(xgb.Get32(owner.Value)) == os.Getpid() &&
			xproto.ChangeWindowAttributesChecked(display, window, xproto.CwEventMask, []uint32{xproto.EventMaskExposure}).Check() == nil
	}
	tree, err := xproto.QueryTree(display, window).Reply()
	if err != nil {
		return false
	}
	for _, child := range tree.Children {
		found = listenToOwnWindows(display, child, pid) || found
	}
	return found
}
