package art

// A look's figures in battle are named by these endings. One trainer's own
// figure has a dot and their id after Front.
const (
	Front  = ".front"
	Behind = ".behind"
)

// Portrait ends the name of a face that is shown over speech. A mood follows it, after a dot.
const Portrait = ".portrait"
