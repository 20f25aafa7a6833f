package names

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestEveryScriptHasTheSameRoom(t *testing.T) {
	for _, character := range []string{"a", "é", "ж", "さ", "𠮷", "रा", "น้"} {
		if got := Cut(strings.Repeat(character, 17), 16); got != strings.Repeat(character, 16) {
			t.Errorf("17 of %s were cut to %q", character, got)
		}
	}
	if got := Cut("น้ำที่นี่ที่", 5); got != "น้ำที่นี่" {
		t.Errorf("a letter was parted from its marks: %q", got)
	}
}

func TestOnlyWhatCanBeSeenIsKept(t *testing.T) {
	for _, spelt := range []string{"José", "さくら", "محمد", "علی\u200cرضا", "ශ්\u200dරී", "ကျော်", "Ann  B"} {
		if got := Visible(spelt); got != spelt {
			t.Errorf("%+q became %+q", spelt, got)
		}
	}
	for _, trick := range []string{
		"A\u200bnn", "\u202eAnn", "\u2067Ann\u2069", "An\u200dn", "An\u200cn", "Ann\u3164", "Ann\u2800", "A\u00adnn", "Ann\ufe0f",
		"An\u034fn", "\u0301Ann", "Ann\U000e0041", "A\x1bn\nn\xff", "\ufeffAnn",
	} {
		if got := Visible(trick); got != "Ann" {
			t.Errorf("%+q became %+q", trick, got)
		}
	}
	if got := Visible("a" + strings.Repeat("\u0301\u0302", 50)); utf8.RuneCountInString(got) != 1+mostMarks {
		t.Errorf("a pile of accents became %+q", got)
	}
}

func TestCleaningTwiceChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a ی්ර\u200c\u200d\u0301\u0302\u202e\u00a0"))).Draw(t, "text")
		if once := Visible(text); Visible(once) != once {
			t.Fatalf("%+q became %+q and then %+q", text, once, Visible(once))
		}
	})
}

func TestLettersAreSpeltInASCII(t *testing.T) {
	for text, want := range map[string]string{
		"José": "Jose", "Jose\u0301": "Jose", "Łukasz": "Lukasz", "Søren Straße": "Soren Strasse", "Þóra": "Thora", "Đức": "Duc",
		"İpek Işık": "Ipek Isik", "Ｓａｍ": "Sam", "Саша": "Sasha", "Юрий": "Yuriy", "Ольга": "Olga", "Ђорђе": "Djordje",
		"Νίκος": "Nikos", "Λουκάς": "Loukas", "Ann 민수": "Ann ??", "Ann★": "Ann",
		"さくら": "Sakura", "ｻｸﾗ#042": "Sakura#042", "きょうこ しゅん": "Kyouko Shun", "はっとり": "Hattori", "まっちゃ": "Matcha",
		"ジョン・フィッシャー": "Jon.Fissha", "ウィル": "Wiru", "山田はな": "??Hana", "ゃっ": "Ya",
	} {
		if got := ASCII(text); got != want {
			t.Errorf("%s is %q, want %s", text, got, want)
		}
	}
}
