package roomlog

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"linklings/link/wire"
	"linklings/online/relay/internal/venue"
)

func TestALineIsWhatTheEncoderWouldWrite(t *testing.T) {
	for _, e := range []Entry{
		{Seq: 1, ClientSeq: 1, Side: 0, Msg: []byte(`{"type":"commit","step":1,"digest":"<é>"}`)},
		{Seq: 6000, ClientSeq: 3000, Side: 1, Msg: []byte(`{"type":"bye"}`)},
		{Seq: 7, Side: venue.Nobody, Msg: []byte(`{"type":"verdict","round":1,"done":true}`)},
	} {
		m := e.Message(true)
		m.Match = "ABCDEF-GHJKMNPQRS"
		if got, want := e.Line(m.Match), wire.MustEncode(m); !bytes.Equal(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestPackedEntriesBehaveAsAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var packed entries
		var plain []Entry
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				number := rapid.IntRange(0, math.MaxInt)
				e := Entry{
					Seq: number.Draw(t, "seq"), ClientSeq: number.Draw(t, "clientSeq"), Side: rapid.IntRange(venue.Nobody, 1).Draw(t, "side"),
					Msg: bytes.Repeat([]byte{rapid.Byte().Draw(t, "byte")}, rapid.IntRange(1, 2*blockSize).Draw(t, "length")),
				}
				if back, rest, err := unpack(packed.add(e)); err != nil || len(rest) > 0 || !reflect.DeepEqual(back, e) {
					t.Fatalf("%+v is stored as %+v (%v)", e, back, err)
				}
				plain = append(plain, e)
			},
			"drop": func(t *rapid.T) {
				if len(plain) == 0 {
					t.Skip()
				}
				packed.dropFirst()
				plain = plain[1:]
			},
			"": func(t *rapid.T) {
				size := 0
				for _, e := range plain {
					size += len(e.Msg)
				}
				same := slices.EqualFunc(slices.Collect(packed.all), plain, func(a, b Entry) bool { return reflect.DeepEqual(a, b) })
				if !same || packed.count != len(plain) || packed.size != size || size > 0 && packed.first().Seq != plain[0].Seq {
					t.Fatalf("%d entries of %d bytes differ from the %d of %d that were put in", packed.count, packed.size, len(plain), size)
				}
			},
		})
	})
}
