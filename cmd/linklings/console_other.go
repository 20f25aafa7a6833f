//go:build !windows

package main

// alert has nothing to add to standard error here.
func alert(string) {}
