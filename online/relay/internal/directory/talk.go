package directory

// IsOpen reports whether a code leads to a venue.
func (d *Directory) IsOpen(code string) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.codes[code] != nil
}

// PlaceOf gives the code of the venue that a person is in, or "".
func (d *Directory) PlaceOf(id string) string {
	if h := d.hostOf(id); h != nil {
		return h.venue.Code
	}
	return ""
}
