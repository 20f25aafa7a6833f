package app

import (
	"linklings/loader"
	"linklings/saves"
)

// Known tells what of a save some content can play with.
func Known(content *loader.Content) saves.Known {
	rules := content.Rules
	item := func(id string) bool {
		_, held := rules.Item(id)
		return content.InBag(id) || held
	}
	return saves.Known{
		Species: func(id string) bool { _, ok := rules.Species(id); return ok },
		Move:    func(id string) bool { _, ok := rules.Move(id); return ok },
		BagItem: item,
		// Engine 1 carries what a traded creature holds without looking at it.
		HeldItem: func(id string) bool { return rules.Engine() == 1 || item(id) },
	}
}
