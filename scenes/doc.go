// Package scenes is all that is on screen: the launcher, the overworld,
// battles, the link club and arenas.
package scenes
