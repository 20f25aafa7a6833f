package document

import (
	"strings"
	"testing"
)

const sample = `# [a] = "decoy"
text = """
[[list]]
n = 0 ""\""""
when = 1979-05-27 07:32:00
[[list]]
n = 1.5
[[list]] # again
"quoted key".x = 'it # is'
[[list.inner]]
n = 3
[table . deep]
rows = [
  {n = 1}, # one
  [2,
   {n = 3}],
]
`

func TestFaultsFindTheirLine(t *testing.T) {
	file, err := Parse("f.toml", []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{
		"text": 2, "list.1.n": 7, "list.2": 8, "list.2.quoted key.x": 9, "list.2.inner.1.n": 11,
		"table.deep.rows.1.n": 14, "table.deep.rows.2.2.n": 16, "table.deep.absent": 12, "a": 0,
	} {
		if got := file.line(strings.Split(path, ".")); got != want {
			t.Errorf("%s is on line %d, not %d", path, want, got)
		}
	}
}

func TestRecordIsSharedOutByKey(t *testing.T) {
	var left struct{ Both, Small int8 }
	var right struct {
		Both  int
		Items []*struct{ Name string } `toml:"things"`
	}
	if bad := Decode(Table{"both": int64(3), "things": []Table{{"name": "a"}}}, &left, &right); bad != nil || left.Both != 3 || right.Both != 3 || right.Items[0].Name != "a" {
		t.Errorf("%v: %+v, %+v", bad, left, right)
	}
	for want, table := range map[string]Table{
		"small: 300 is out of range":                           {"small": int64(300)},
		"small: expected a whole number, found 1.5":            {"small": 1.5},
		`things.1.nmae: unknown key (the nearest is "name")`:   {"things": []any{Table{"nmae": ""}}},
		"things: expected a list in [brackets], found a table": {"things": Table{}},
	} {
		if bad := Decode(table, &left, &right); bad == nil || bad.describe(nil) != want {
			t.Errorf("got %v, want %s", bad, want)
		}
	}
}

func TestAFileIsCountedWithoutBeingParsed(t *testing.T) {
	got, err := Measure("f.toml", "[a.'b.c'] # x = 1\nd = [1.5, {e = \"one two;three\"},\n[2]]\n[[f]]\ng.h = 1")
	if want := (Count{Keys: 8, Items: 4, Words: 3}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	long := strings.Repeat("a", 90)
	for text, want := range map[string]string{
		"[" + long + "]\n" + long + " = [{" + long + " = 1}]": "f.toml:2: a key with its headings may be 200 bytes",
		"a = " + strings.Repeat("{a.a.a.a = ", 9):             "f.toml:1: keys or lists are nested more than 32",
		"a = [" + strings.Repeat("{},", maxKeys):              "f.toml:1: a file may have 100000 keys",
	} {
		if _, err := Parse("f.toml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDeepNestingIsRefusedBeforeParsing(t *testing.T) {
	for _, text := range []string{"a = " + strings.Repeat("[", 200_000), strings.Repeat("a.", 200_000) + "a = 1", "a = " + strings.Repeat("{a = ", 50_000)} {
		if _, err := Parse("f.toml", []byte(text)); err == nil || err.Error() != "f.toml:1: keys or lists are nested more than 32 deep" {
			t.Errorf("%.10s: %v", text, err)
		}
	}
	if _, err := Parse("f.toml", []byte("rows = '''\n"+strings.Repeat(".[", 200)+"''' # "+strings.Repeat("{", 99))); err != nil {
		t.Error(err)
	}
}

func FuzzLine(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse("f.toml", []byte(text))
		if err != nil {
			return
		}
		for key := range file.Root {
			if line := file.line(Path{key}); line > strings.Count(file.Text, "\n")+1 {
				t.Errorf("%q is on line %d", key, line)
			}
		}
	})
}
