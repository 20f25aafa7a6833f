package link

import (
	"encoding/json"
	"errors"
	"testing"

	"linklings/link/wire"
)

func TestALANMessageMustHaveItsOwnTypes(t *testing.T) {
	for step, readable := range map[string]bool{`1`: true, `"1.9"`: false, `1.9`: false, `"1"`: false} {
		_, err := battleMessages().Decode([]byte(`{"type":"commit","digest":"00","step":` + step + `}`))
		if errors.Is(err, wire.ErrMalformed) == readable {
			t.Errorf("step %s gave %v", step, err)
		}
	}
}

func TestEndingsKeepTheRelaysWords(t *testing.T) {
	for word, ending := range map[string]Ending{
		`"refereed"`: Played, `"time_limit"`: Limit, `"closed"`: CalledOff, `"forfeit"`: Forfeit, `"timeout"`: Timeout,
		`"agreed"`: Agreed, `"no_show"`: NoShow, `"seed"`: BySeed, `"later"`: "later",
	} {
		written, err := json.Marshal(ending)
		if err != nil || string(written) != word {
			t.Errorf("%s is written as %s, %v", ending, written, err)
		}
		if read, err := wire.Decode[Ending]([]byte(word)); err != nil || read != ending {
			t.Errorf("%s is read as %s, %v", word, read, err)
		}
	}
}
