//go:build !linux

package main

func keepPagesHuge() {}
