package art

// A look's figures in battle are named by these endings. One trainer's own
// figure has a dot and their id after Front.
const (
	Front  = ".front"
	Behind = ".behind"
)
