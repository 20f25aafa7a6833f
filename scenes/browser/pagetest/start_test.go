package pagetest

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

func (c *club) moveTo(zone string) {
	_, err := chromedp.Call(c.Context, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
	must(c.t, err)
}

func TestAStartTimeIsInTheReadersZone(t *testing.T) {
	c := openClub(t)
	c.moveTo("Asia/Kathmandu")
	starts := time.Now().Truncate(24 * time.Hour).Add(51 * time.Hour) // 03:00 UTC
	e := c.hold(protocol.TourCreate{Settings: protocol.Settings{Format: bracket.Marathon, Starts: protocol.Time(starts.UnixMilli())}}, 3)
	for _, path := range []string{"/", e.page()} {
		c.visit(path)
		if shown := c.Eval(`document.querySelector(".starts time").textContent`); !strings.Contains(shown, "8:45") {
			t.Errorf("%s says that it starts at %s", path, shown)
		}
	}
	c.expect(`fetch(document.querySelector(".starts a").href).then(file => file.headers.get("Content-Type"))`, "text/calendar; charset=utf-8")
}
