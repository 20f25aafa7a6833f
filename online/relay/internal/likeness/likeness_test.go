package likeness

import (
	"strings"
	"testing"
)

func TestLookAlikesShareAKeyAndOtherNamesDoNot(t *testing.T) {
	// Each line is a name and then what could pass for it.
	families := []string{
		"Marnie Mamie MARNIE Маrniе Ｍａｒｎｉｅ M-a-r-n-i-e Márnie Marn1e rnarnie ᴍᴀʀɴɪᴇ",
		"William VVilliam vvilliam Wi11iam WiIIiam W!lliam Wi||iam Ԝilliam",
		"Sam 5am $am S@m Sarn Ѕаm 𝐒𝐚𝐦 Sam! ЅАМ Saм sᴀᴍ",
		"Bob 8ob B0b ВОВ Вοb",
		"David Davicl Daνid",
		"Nick Νick ΝΙCΚ Nicк",
		"Hope Норе НОРЕ",
		"José Jose JOSÉ",
		"Łukasz Lukasz",
		"Þóra Thora",
		"Straße STRASSE",
		"O’Brien OBrien OʼBrien",
		"Саша САША саша Cаша",
		"Νίκος ΝΙΚΟΣ νικοσ",
		"サクラ ｻｸﾗ",
		"カナ 力ナ",
		"محمد مُحَمَّد محـمد",
		"Ann", "Anna", "Anne", "Ann2", "Ann3", "Clara", "Dara", "Dan", "Dav", "Маша", "Даша", "さくら", "ざくら", "राम", "रीमा", "민수", "민서", "李明", "李朋",
	}
	for i, family := range families {
		name := strings.Fields(family)[0]
		for j, others := range families {
			for other := range strings.FieldsSeq(others) {
				if alike := Of(name).Alike(Of(other)); alike != (i == j) {
					t.Errorf("%s %+q and %s %+q: alike is %v", name, Of(name), other, Of(other), alike)
				}
			}
		}
	}
	if keys := Of("-_-"); len(keys) > 0 {
		t.Errorf("a name with no letters has the keys %q", keys)
	}
}
