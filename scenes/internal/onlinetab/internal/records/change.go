package records

import (
	"fmt"
	"strconv"

	"linklings/game"
)

const newcomersRating = 1500

// AnnounceRating says what the room's last game did to the player's rating. Call
// it while the room is on screen, so that it spoils no battle that is still showing.
func (r *Records) AnnounceRating() {
	relay, s := r.conn.Client, &r.conn.State
	_, seated := s.Seat()
	if !seated || !s.You.Verified || s.Room.Queue == "" || s.Room.Last.Replay == "" || s.Room.Last.Replay == r.announced {
		return
	}
	replay := s.Room.Last.Replay
	r.announced = replay
	r.conn.Tasks.Go(func() func(*game.Frame) {
		got, err := relay.RatingChange(r.conn.Context, replay)
		return func(f *game.Frame) {
			switch {
			case err != nil: // as for a game against a bot or a guest
			case got.Rating == 0:
				f.Toast(f.T("records.not_rated"))
			default:
				f.Toast(f.T("records.rated", "rating", strconv.Itoa(got.Rating), "change", fmt.Sprintf("%+d", got.Change)))
				if got.Rating-got.Change == newcomersRating {
					f.Toast(f.T("records.first_rated"))
				}
			}
		}
	})
}
