package dashboard

import (
	"net/http"
	"strconv"
)

func (d *dashboard) season(v *view, _ *http.Request) (err error) {
	v.Season, err = d.people.Season()
	return err
}

// endSeason is given the season that the form showed, so that sending it twice ends only that one.
func (d *dashboard) endSeason(target string) error {
	number, err := strconv.Atoi(target)
	if err != nil {
		return err
	}
	return d.people.EndSeason(number)
}
