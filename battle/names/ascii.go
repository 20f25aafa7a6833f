package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// spellings holds, between spaces, each small letter or sign that does not come
// apart into ASCII and accents, followed by its spelling.
const spellings = " ßss æae œoe øo łl đd ðd þth ħh ıi ŋng ŧt əe ĸk ɛe ɔo ɓb ɗd ƙk" +
	" аa бb вv гg ґg дd ђdj еe єye ёyo жzh зz ѕdz иi іi їyi йy јj кk лl љlj мm нn њnj оo пp рr сs тt ћc уu" +
	" фf хkh цts чch џdz шsh щshch ъ ыy ь эe юyu яya әa ғg қq ңng өo ұu үu һh" +
	" αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs ςs τt υy φf χch ψps ωo" +
	" –- —- ‐- −- ·. ・. 。. 、, ⁄/ ×x ʼ ʻ "

// ASCII spells text in ASCII: José is Jose, Саша is Sasha and さくら is Sakura. A
// letter that is not Latin, Cyrillic, Greek or kana becomes a question mark.
func ASCII(text string) string {
	var out strings.Builder
	// Alone, the second of these Greek letters is y.
	pairs := strings.NewReplacer("ου", "ou", "ού", "ou", "Ου", "Ou", "ΟΥ", "OU")
	for _, r := range spellKana(pairs.Replace(norm.NFKC.String(text))) {
		out.WriteString(spell(r))
	}
	return out.String()
}

func spell(r rune) string {
	if r < utf8.RuneSelf {
		return string(r)
	}
	small := unicode.ToLower(r)
	if spelling, listed := lookUp(spellings, small); listed {
		if small != r {
			return capitalised(spelling)
		}
		return spelling
	}
	if base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r))); base != r {
		return spell(base)
	}
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return "?"
	}
	return ""
}

func lookUp(table string, r rune) (spelling string, listed bool) {
	_, rest, listed := strings.Cut(table, " "+string(r))
	spelling, _, _ = strings.Cut(rest, " ")
	return spelling, listed
}

func capitalised(word string) string {
	first := min(len(word), 1)
	return strings.ToUpper(word[:first]) + word[first:]
}
