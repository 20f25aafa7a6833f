package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"testing"
)

type owner struct {
	Name string `json:"name,omitempty" wire:"max=4"`
}

type sample struct {
	owner
	Slot  int               `json:"slot" wire:"required,min=1,max=50"`
	Small uint8             `json:"small,omitempty"`
	Rule  *owner            `json:"rule,omitempty"`
	List  []string          `json:"list,omitempty" wire:"max=2,each=3"`
	Pair  [2]int            `json:"pair,omitzero"`
	Table map[string]string `json:"table,omitempty" wire:"max=1"`
	Raw   json.RawMessage   `json:"raw,omitempty"`
	On    bool              `json:"on,omitempty"`
}

func (sample) Type() string { return "sample" }

func (s sample) Check() error {
	if s.Slot == 13 {
		return errors.New("unlucky")
	}
	return nil
}

type empty struct{}

func (empty) Type() string { return "empty" }

func TestClassicQuirksAreRead(t *testing.T) {
	for fields, want := range map[string]sample{
		`"slot":50.0`:                                  {Slot: 50},
		`"slot":"50"`:                                  {Slot: 50},
		`"slot" : 4.9e0 , "later":{"a":["]"]}`:         {Slot: 4},
		`"slot":1,"rule":[],"list":{},"name":null`:     {Slot: 1, Rule: &owner{}},
		"\"slot\":1,\"name\":\"ab\xc3\"":               {Slot: 1, owner: owner{"ab"}},
		"\"slot\":1,\"raw\":[\"\xc3\",1e+17]":          {Slot: 1, Raw: []byte("[\"\xc3\",1e+17]")},
		`"sl\u006ft":2,"list":["a\"b"],"pair":[1,2]`:   {Slot: 2, List: []string{`a"b`}, Pair: [2]int{1, 2}},
		`"slot":1,"table":{"a":"b"},"on":true,"On":[]`: {Slot: 1, Table: map[string]string{"a": "b"}, On: true},
	} {
		got, err := DecodeAs[sample](Lenient, []byte(`{"type":"sample",`+fields+"}\r"))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", fields, got, err)
		}
	}
}

func TestOnlyTheLenientSyntaxReadsOneTypeAsAnother(t *testing.T) {
	for _, fields := range []string{
		`"slot":"1.9"`, `"slot":1.9`, `"slot":"50"`, `"slot":50.0`, `"slot":5e1`, `"small":"1"`,
		`"rule":[]`, `"list":{}`, `"pair":{}`, `"pair":["1",2]`, `"table":[]`,
	} {
		line := []byte(`{"type":"sample","slot":1,` + fields + `}`)
		if _, err := DecodeAs[sample](Lenient, line); err != nil {
			t.Errorf("%s, leniently: %v", fields, err)
		}
		if got, err := Decode[sample](line); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: got %+v, %v", fields, got, err)
		}
		if got, err := NewSet(sample{}).Decode(line); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s, in a set: got %+v, %v", fields, got, err)
		}
	}
}

func TestBadMessagesAreMalformed(t *testing.T) {
	lines := []string{``, `[]`, `7`, `{}`, `{"type":7}`, `{"type":"sample"}`, `{"type":"a","type":"b"}`, `{"type":"a"} x`}
	for _, fields := range []string{
		`"slot":0`, `"slot":51`, `"slot":13`, `"slot":true`, `"slot":"NaN"`, `"slot":1e300`, `"small":256`, `"small":-1`,
		`"name":"fives"`, `"name":1`, `"rule":[1]`, `"list":["a","b","c"]`, `"list":["four"]`, `"list":[null]`,
		`"pair":[1,2,3]`, `"table":{"a":"","b":""}`, `"on":1`,
		`"deep":` + strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth),
	} {
		lines = append(lines, `{"type":"sample","slot":1,`+fields+`}`)
	}
	for _, line := range lines {
		if got, err := NewSet(sample{}).Decode([]byte(line)); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
}

func TestEncode(t *testing.T) {
	for want, m := range map[string]Message{
		`{"type":"empty"}`: empty{},
		"{\"type\":\"sample\",\"name\":\"<é\",\"slot\":1,\"raw\":\"\xc3\"}": sample{owner: owner{"<é"}, Slot: 1, Raw: []byte("\"\xc3\"")},
	} {
		if got, err := Encode(m); string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestUnknownTypeKeepsBoundedScalars(t *testing.T) {
	got, err := Set{}.Decode([]byte(`{"type":"wave","n":3,"deep":{"a":1},"text":"a\u001b` + strings.Repeat("b", 999) + `"}`))
	want := Unknown{"wave", map[string]string{"n": "3", "text": "a" + strings.Repeat("b", maxUnknownText-1)}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReaderLimit(t *testing.T) {
	longest := strings.Repeat("a", MaxMessage)
	r := NewReader(strings.NewReader("\r\n" + longest + "\n" + longest + "a"))
	if line, err := r.Next(); string(line) != longest {
		t.Fatalf("the longest line: %d bytes, %v", len(line), err)
	}
	if _, err := r.Next(); !errors.Is(err, ErrTooLong) {
		t.Fatalf("one byte more: %v", err)
	}
	if _, err := NewReader(strings.NewReader("half")).Next(); !errors.Is(err, io.EOF) {
		t.Fatalf("an unfinished line: %v", err)
	}
}

func TestALongLineStaysWholeWhileOthersUseTheSpareBuffers(t *testing.T) {
	long := func(letter string) string { return strings.Repeat(letter, 2000) }
	one, other := NewReader(strings.NewReader(long("a")+"\nshort\n"+long("b")+"\n")), NewReader(strings.NewReader(strings.Repeat(long("x")+"\n", 3)))
	for _, want := range []string{long("a"), "short", long("b")} {
		lent, _ := one.Borrow()
		encoded := MustEncode(sample{owner: owner{want}})
		if line, err := other.Borrow(); string(line) != long("x") {
			t.Fatalf("the other reader got %.20q, %v", line, err)
		}
		if string(lent) != want || !bytes.Contains(encoded, []byte(want)) {
			t.Fatalf("got %.20q and %.40q, want %.20q", lent, encoded, want)
		}
	}
}

func TestDropsAreCountedAndLoggedWithinABound(t *testing.T) {
	var out bytes.Buffer
	var drops Drops
	for range 10_000 {
		drops.Note(slog.New(slog.NewTextHandler(&out, nil)), ErrMalformed)
	}
	if lines := strings.Count(out.String(), "\n"); drops.Count() != 10_000 || lines != 18 {
		t.Errorf("%d drops in %d lines", drops.Count(), lines)
	}
}

func TestPrintable(t *testing.T) {
	if got := Printable(" A\x00\n\u202eé\xffé", 4); got != "Aé" {
		t.Errorf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"type":"sample","slot":2,"rule":{},"list":["a"],"pair":[1],"table":{"a":"\n"},"raw":{},"on":false}`))
	f.Add([]byte(`{"type":"other","a":[{}],"b":-1e3}`))
	set := NewSet(sample{})
	f.Fuzz(func(t *testing.T, line []byte) {
		m, _ := set.Decode(line)
		if _, known := m.(sample); !known {
			return
		}
		again, err := Encode(m)
		if err == nil {
			_, err = set.Decode(again)
		}
		if err != nil && !errors.Is(err, ErrTooLong) {
			t.Fatalf("%s was accepted, but not once encoded again: %v", line, err)
		}
	})
}
