package boundedjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

type record struct {
	Name  string `json:"name"`
	Bulk  [30]int
	Parts []record `json:"parts"`
}

type embedded struct {
	Kinds []record `json:"kinds"`
}

type whole struct {
	embedded
	Pair   [2][]record       `json:"pair"`
	ByName map[string]record `json:"by_name"`
	Each   []*record         `json:"each"`
	Loose  any               `json:"loose"`
	Raw    json.RawMessage   `json:"raw"`
}

func TestEveryWayOfFillingMemoryIsCounted(t *testing.T) {
	const limit = 1 << 20
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n) + item + "]" }
	var names strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&names, `"%d":null,`, i)
	}
	for text, field := range map[string]string{
		`{"kinds":` + list("{}", 5000) + `}`:                            "kinds",
		`{"kinds":` + list("0", 5000) + `}`:                             "kinds",
		` { "KINDS" : ` + list("null", 5000) + ` } `:                    "kinds",
		`{"\u212ainds":` + list("{}", 5000) + `}`:                       "kinds", // the kelvin sign folds to k
		`{"kinds":` + list(`{"parts":`+list("{}", 99)+`}`, 50) + `}`:    "kinds",
		`{"pair":[[],` + list("{}", 5000) + `]}`:                        "pair",
		`{"by_name":{` + names.String() + `"":{}}}`:                     "by_name",
		`{"each":` + list("{}", 5000) + `}`:                             "each",
		`{"loose":` + list(`{"":0}`, 5000) + `}`:                        "loose",
		`{"kinds":[{"name":"` + strings.Repeat("a", limit) + `"}]}`:     "kinds",
		`{"raw":"]\"}","unknown":[[]],"kinds":` + list("1", 5000) + `}`: "kinds",
	} {
		var got whole
		over, _ := errors.AsType[*LimitError](Unmarshal([]byte(text), &got, limit))
		if over == nil || *over != (LimitError{limit, field}) || !reflect.DeepEqual(got, whole{}) {
			t.Errorf("%.40s: got %v", text, over)
		}
	}
}

func FuzzUnmarshalIsThatOfTheLibraryWithinTheLimit(f *testing.F) {
	for _, seed := range []string{``, `7`, `{"kinds":[{"name":"a"}`, `{"kinds":[{"name":"\"","parts":[{},3]}],"raw":[1],"loose":{"a":[null]}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want whole
		err, wantErr := Unmarshal(data, &got, 1<<30), json.Unmarshal(data, &want)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v, %v", got, err, want, wantErr)
		}
	})
}
