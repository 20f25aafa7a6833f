package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The properties that are ours, and no field of a record.
const (
	propertyReplaces = "replaces" // of a map: the id that it may take over
	propertyIgnore   = "ignore"   // of a layer
	propertySize     = "size"     // of a tile: the cells that it covers, as "2x2"
	propertyUnder    = "under"    // of a tile: the one that the game draws beneath it
)

type property struct {
	Name  string `xml:"name,attr" json:"name"`
	Type  string `xml:"type,attr,omitempty" json:"type"`
	Value scalar `xml:"value,attr" json:"value"`
	Lines string `xml:",chardata" json:"-"` // the value, if it has several
}

func (p property) text() string {
	return strings.ReplaceAll(cmp.Or(string(p.Value), p.Lines), "\r\n", "\n")
}

// A scalar is a value as text, whatever type JSON gave it.
type scalar string

func (s *scalar) UnmarshalJSON(value []byte) error {
	if value[0] == '"' {
		return json.Unmarshal(value, (*string)(s))
	}
	*s = scalar(value)
	return nil
}

type properties []property

type propertiesElement struct {
	List []property `xml:"property"`
}

func (all properties) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(propertiesElement{all}, start)
}

func (all *properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element propertiesElement
	err := d.DecodeElement(&element, &start)
	*all = element.List
	return err
}

func (all properties) get(name string) string {
	for _, p := range slices.Backward(all) {
		if p.Name == name {
			return p.text()
		}
	}
	return ""
}

func textProperty(name, value string) property { return property{Name: name, Value: scalar(value)} }

// propertiesOf lists the text, numbers and switches that are set in a record.
func propertiesOf[Record any](record Record) properties {
	var all properties
	for field, value := range reflect.ValueOf(record).Fields() {
		name := field.Tag.Get("toml")
		switch {
		case value.IsZero():
		case value.Kind() == reflect.String:
			all = append(all, textProperty(name, value.String()))
		case value.Kind() == reflect.Int:
			all = append(all, property{Name: name, Type: "int", Value: scalar(strconv.FormatInt(value.Int(), 10))})
		case value.Kind() == reflect.Bool:
			all = append(all, property{Name: name, Type: "bool", Value: "true"})
		}
	}
	return all
}

// fieldsOf gives the kind of each of a record's fields, by its key.
func fieldsOf[Record any]() map[string]reflect.Kind {
	kinds := map[string]reflect.Kind{}
	for field := range reflect.TypeFor[Record]().Fields() {
		kinds[field.Tag.Get("toml")] = field.Type.Kind()
	}
	return kinds
}
