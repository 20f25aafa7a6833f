package battle

import "slices"

// ReportRoom is the memory of one report at a time, for a caller that makes many.
// Its zero value is ready.
type ReportRoom struct {
	events  []Event
	members []MemberUpdate
	sheets  []SheetUpdate
	numbers []int
	moves   []string
}

// empty frees the room for a report, and makes enough at once for a whole one.
func (room *ReportRoom) empty(whole bool) {
	members := 0
	if whole {
		members = 2 * MaxParty
	}
	room.members, room.sheets = slices.Grow(room.members[:0], members), slices.Grow(room.sheets[:0], members)
	room.numbers, room.moves = room.numbers[:0], room.moves[:0]
}

// addedSince gives the end of a list in a room, or nil if that is empty.
func addedSince[T any](start int, list []T) []T {
	if start == len(list) {
		return nil
	}
	return slices.Clip(list[start:])
}
