package battle

// Tableau is the picture of a battle that its events paint: all that a scene
// draws. Start from the zero value and Apply each event as it is shown.
type Tableau struct {
	Turn    int
	Weather string
	Sides   [2]TableauSide
	Result  Result
}

// TableauSide is one half of a Tableau.
type TableauSide struct {
	Party  [MaxParty]Portrait
	Size   int // of the party
	Active int
	// InPlay is false before the first entry, and from leaving or fainting to the next.
	InPlay bool
	// Guise is the species to draw for the active creature, which may have transformed.
	Guise  string
	Place  string // "air" or "ground" while it is out of sight
	Decoy  bool
	Stages Stages
}

// Apply updates the picture. It ignores an event that is out of range, since a
// replay file may hold anything.
func (t *Tableau) Apply(e Event) {
	if e.Side < 0 || e.Side > 1 || e.Slot < 0 || e.Slot >= MaxParty {
		return
	}
	side := &t.Sides[e.Side]
	who := &side.Party[e.Slot]
	if e.Who != nil && e.Kind != EventTransform {
		*who = *e.Who
	}
	switch e.Kind {
	case EventTeam:
		side.Size = copy(side.Party[:], e.Party)
	case EventTurn:
		t.Turn = e.Amount
	case EventEnter:
		side.Active, side.InPlay, side.Guise = e.Slot, true, who.Species
		side.Place, side.Decoy, side.Stages = "", e.Decoy, e.Stages
	case EventLeave, EventCaught:
		side.InPlay = false
	case EventFaint:
		side.InPlay, who.HP, who.Status = false, 0, Healthy
	case EventHit, EventHurt, EventHeal:
		who.HP = e.HP
	case EventStatus:
		who.Status = e.Status
	case EventStage:
		side.Stages = e.Stages
	case EventHide, EventAppear:
		side.Place = e.Place
	case EventDecoy:
		side.Decoy = e.Decoy
	case EventTransform:
		if e.Who != nil {
			side.Guise, side.Stages = e.Who.Species, e.Stages
		}
	case EventWeather:
		t.Weather = e.Weather
	case EventEnd:
		t.Result = e.Result
	}
}
