package saves

// ModSettings are the player's choices about mods. No arena reads them.
type ModSettings struct {
	SafeMode bool                         `json:"safe_mode"`
	Switches map[string]map[string]bool   `json:"switches,omitempty"` // by edition, then mod
	Order    []string                     `json:"order,omitempty"`
	Values   map[string]map[string]string `json:"values,omitempty"` // by mod, then option
	Pins     map[string]map[string]bool   `json:"pins,omitempty"`   // by cart, then mod
}
