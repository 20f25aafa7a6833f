package saves

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"linklings/battle"
)

const teamSuffix = ".team"

// Team is a team that the player built or pasted. It need not be legal.
type Team struct {
	// ID names its file, and is empty until the team is first written.
	ID        string            `json:"-"`
	Name      string            `json:"name"`
	Creatures []battle.Creature `json:"creatures"`
}

func teamFormat() format { return format{name: "team", version: 1, backups: 1} }

// Teams lists a shelf's teams by name. The error tells of files that it had to
// leave out; the rest are listed all the same.
func (s *Store) Teams(shelf Shelf) ([]Team, error) {
	folder, err := shelf.folder()
	if err != nil {
		return nil, err
	}
	names, err := listFolder(s.path("teams", folder))
	var teams []Team
	for _, name := range names {
		id, ok := strings.CutSuffix(name, teamSuffix)
		if !ok {
			continue
		}
		team := Team{ID: id}
		if fault := teamFormat().readOrBackup(s.path("teams", folder, name), &team); fault != nil {
			err = errors.Join(err, fault)
			continue
		}
		teams = append(teams, team)
	}
	slices.SortStableFunc(teams, func(a, b Team) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return teams, err
}

// WriteTeam stores a team, giving it an ID if it has none.
func (s *Store) WriteTeam(shelf Shelf, team *Team) error {
	folder, err := shelf.folder()
	if err != nil {
		return err
	}
	team.ID = cmp.Or(team.ID, rand.Text())
	return teamFormat().write(s.path("teams", folder, team.ID+teamSuffix), team)
}

// DeleteTeam removes a stored team.
func (s *Store) DeleteTeam(shelf Shelf, id string) error {
	folder, err := shelf.folder()
	if err != nil {
		return err
	}
	return teamFormat().remove(s.path("teams", folder, id+teamSuffix))
}
