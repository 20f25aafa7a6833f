// Package crash holds only tests: trades between real saves over real sockets,
// cut off or killed at every point, and with their decider restored or gone.
// They need link and saves together, and start many processes, so they are kept
// apart from anything that draws.
package crash
