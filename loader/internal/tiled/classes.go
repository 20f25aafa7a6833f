package tiled

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"reflect"

	"linklings/game/world"
)

// An object's class only chooses its colour in Tiled, and the properties that are offered.
const (
	classDoor    = "door"
	classTrainer = "trainer"
	classPerson  = "person"
	classItem    = "item"
	classObject  = "object"
	classTrigger = "trigger"
	classTile    = "tile"
	classSpot    = "spot"
)

type class struct {
	name, colour string
	needs        string // the field that makes a thing one of these
	offers       []string
}

// classes are in the order in which a thing is sorted into them.
var classes = [...]class{
	{classDoor, "#4890f0", "to", []string{"face"}},
	{classTrainer, "#e84848", "trainer", []string{"sight", "spin", "talk"}},
	{classPerson, "#f89838", "look", []string{"name", "wander", "spin", "talk"}},
	{classItem, "#f8c840", "item", []string{"hidden"}},
	{classObject, "#b88858", "picture", []string{"talk"}},
	{classTrigger, "#c060e0", "step", nil},
	{classTile, "#40c8b0", "tile", []string{"talk"}},
	{classSpot, "#ffffff", "", []string{"face"}},
}

func classOf(thing world.Thing) string {
	set := propertiesOf(thing)
	for _, c := range classes {
		if set.get(c.needs) != "" {
			return c.name
		}
	}
	return classSpot
}

const (
	projectFile = "linklings.tiled-project"
	classesFile = tilesetFolder + "/linklings-classes.xml"
	project     = `{
    "automappingRulesFile": "",
    "commands": [],
    "extensionsPath": "extensions",
    "folders": ["."],
    "objectTypesFile": "` + classesFile + `"
}
`
)

// writeProject writes the classes as Tiled 1.8's object types, which later releases take in.
func writeProject(dir string) error {
	type member struct {
		Name    string `xml:"name,attr"`
		Type    string `xml:"type,attr"`
		Default string `xml:"default,attr"`
	}
	type objectType struct {
		Name    string   `xml:"name,attr"`
		Colour  string   `xml:"color,attr"`
		Members []member `xml:"property"`
	}
	var file struct {
		XMLName xml.Name     `xml:"objecttypes"`
		Types   []objectType `xml:"objecttype"`
	}
	kinds, unset := thingFields(), map[reflect.Kind]string{reflect.Int: "0", reflect.Bool: "false"}
	for _, c := range classes {
		t := objectType{Name: c.name, Colour: c.colour}
		for _, name := range append([]string{c.needs, "if"}, c.offers...) {
			if kinds[name] != reflect.Invalid {
				t.Members = append(t.Members, member{name, kinds[name].String(), unset[kinds[name]]})
			}
		}
		file.Types = append(file.Types, t)
	}
	text, err := encode(file)
	if err != nil {
		return err
	}
	if err := writeFile(filepath.Join(dir, classesFile), text); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, projectFile)); err == nil {
		return nil // Tiled keeps the modder's settings in it
	}
	return writeFile(filepath.Join(dir, projectFile), []byte(project))
}
