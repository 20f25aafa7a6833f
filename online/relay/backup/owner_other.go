//go:build !unix

package backup

// inheritOwner has nothing to do where a new file takes its folder's permissions.
func inheritOwner(string) error { return nil }
