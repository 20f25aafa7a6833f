// Package rounds serves a busy relay's sockets a few milliseconds' worth at a
// time. Waking for each packet, with cold caches, was a quarter of the relay's
// work, and the answers wait for the next commit in any case.
package rounds
