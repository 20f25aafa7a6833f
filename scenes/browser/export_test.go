package browser

// The parts of a build that the empty page is made with.
var (
	Compile     = compile
	GoSupport   = goSupport
	WritePacked = writePacked
)
