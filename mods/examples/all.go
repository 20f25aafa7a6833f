package examples

import "embed"

// All holds each example in a folder of its name.
//
//go:embed */*
var All embed.FS
