package browser_test

import (
	"testing"
	"time"

	"linklings/online/protocol"
	"linklings/scenes/browser/chromium"
)

// summerTimeTomorrow moves the page's clocks from UTC+1 to UTC+2, whatever today's date.
const summerTimeTomorrow = `{
	const change = Date.now() + 24 * 3600 * 1000;
	Date.prototype.getTimezoneOffset = function () { return this.getTime() < change ? -60 : -120; };
}`

func showStartAfterClockChange(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	starts, organiser := time.Now().AddDate(0, 0, 7), connectHost(t, invite, 1)
	organiser.do(protocol.TourCreate{Profile: organiser.profile, Playing: new(false), Settings: protocol.Settings{Starts: protocol.Time(starts.UnixMilli())}})
	defer organiser.do(protocol.TourClose{})
	tab.BeforeEachPage(summerTimeTomorrow)
	tab.Open(playLink(invite, organiser.State().Codes.Entry))
	tab.GiveName("Sorrel")
	tab.See(starts.UTC().Add(2 * time.Hour).Format("Mon 2 Jan at 15:04"))
}
