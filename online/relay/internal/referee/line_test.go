package referee

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// fill sets every field that a value has, so that one added later is not missed.
func fill(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text)
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, text)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), text)
		}
	case reflect.String:
		v.SetString(text)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Uint8:
		v.SetUint(3)
	default:
		v.SetInt(-3)
	}
}

func TestAStepsLineIsWhatTheEncoderWouldWrite(t *testing.T) {
	same := func(m protocol.BattleStep, line []byte) {
		t.Helper()
		if want := wire.MustEncode(m); string(line) != string(want) {
			t.Fatalf("it is\n%s\nand not\n%s", line, want)
		}
	}
	for _, text := range []string{"plain", "é\"\\\n\x7f\xff"} {
		var m protocol.BattleStep
		fill(reflect.ValueOf(&m).Elem(), text)
		m.More, m.Chosen, m.Order = false, nil, nil // which only a catch-up has
		same(m, stepJSON(nil, &m))
	}
	eachKind(t, func(config Config) {
		for _, line := range open(t, config).playTo(1000).lines[battle.Audience(0)] {
			m, err := wire.Decode[protocol.BattleStep](line)
			must(t, err)
			same(m, line)
		}
	})
}

func TestAReplaysJSONReadsAsTheEncodersWould(t *testing.T) {
	var replay battle.Replay
	for _, part := range []any{&replay.Steps, &replay.Opening, &replay.Names, &replay.How} {
		fill(reflect.ValueOf(part).Elem(), "é\"<\n")
	}
	stepless := replay
	stepless.Steps = []battle.ReplayStep{}
	for _, replay := range []*battle.Replay{&replay, &stepless} {
		var written bytes.Buffer
		must(t, WriteReplay(&written, replay))
		encoded, err := json.Marshal(replay)
		must(t, err)
		var got, want any
		must(t, json.Unmarshal(written.Bytes(), &got))
		must(t, json.Unmarshal(encoded, &want))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("it is\n%s\nand not\n%s", &written, encoded)
		}
	}
}
