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
	" –- —- ‐- −- ·. 。. 、, ⁄/ ×x ʼ ʻ "

// ASCII spells text in ASCII: José is Jose, and Саша is Sasha. A letter of a
// script other than Latin, Cyrillic and Greek becomes a question mark.
func ASCII(text string) string {
	var out strings.Builder
	// Alone, the second of these Greek letters is y.
	pairs := strings.NewReplacer("ου", "ou", "ού", "ou", "Ου", "Ou", "ΟΥ", "OU")
	for _, r := range pairs.Replace(norm.NFKC.String(text)) {
		out.WriteString(spell(r))
	}
	return out.String()
}

func spell(r rune) string {
	if r < utf8.RuneSelf {
		return string(r)
	}
	small := unicode.ToLower(r)
	if _, rest, listed := strings.Cut(spellings, " "+string(small)); listed {
		spelling, _, _ := strings.Cut(rest, " ")
		if small != r && spelling != "" {
			return strings.ToUpper(spelling[:1]) + spelling[1:]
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
