package mods

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

const (
	maxOptions      = 64
	maxOptionValues = 256
)

// Value is an option's value. TOML may give it as text, a whole number or a
// truth value.
type Value string

// UnmarshalText takes any of those as it is spelt.
func (v *Value) UnmarshalText(text []byte) error {
	*v = Value(text)
	return nil
}

// UnmarshalJSON does likewise, for options that were edited by hand.
func (v *Value) UnmarshalJSON(spelt []byte) error {
	if spelt[0] == '"' {
		return json.Unmarshal(spelt, (*string)(v))
	}
	return v.UnmarshalText(spelt)
}

// Values are the values of a mod's options, by name.
type Values map[string]Value

// Option is a setting that a mod offers: one of some choices, a number from Min
// to Max, or else a switch.
type Option struct {
	Label   string  `toml:"label"`
	Default Value   `toml:"default"`
	Choices []Value `toml:"choices"`
	Min     int32   `toml:"min"`
	Max     int32   `toml:"max"`
}

// Values lists what the option may be set to.
func (o Option) Values() []Value {
	if len(o.Choices) > 0 {
		return o.Choices
	}
	if o.Min == 0 && o.Max == 0 {
		return []Value{"false", "true"}
	}
	var values []Value
	for n := int(o.Min); n <= int(o.Max) && len(values) <= maxOptionValues; n++ {
		values = append(values, Value(strconv.Itoa(n)))
	}
	return values
}

func (o Option) check(check *checker, name string) {
	values := o.Values()
	check.id(name, "options", name)
	check.text(o.Label, 1, 48, "options", name, "label")
	check.that(len(values) <= maxOptionValues, fmt.Sprintf("has more than %d values", maxOptionValues), "options", name)
	check.that(slices.Contains(values, o.Default), "must be true or false, one of the choices, or between min and max", "options", name, "default")
}

// Settle gives every option a value: the last of the chosen that it accepts, or
// else its default.
func (m *Manifest) Settle(chosen ...Values) Values {
	settled := Values{}
	for name, option := range m.Options {
		settled[name] = option.Default
		for _, values := range chosen {
			if value, ok := values[name]; ok && slices.Contains(option.Values(), value) {
				settled[name] = value
			}
		}
	}
	return settled
}
