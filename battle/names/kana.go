package names

import "strings"

// kana is each hiragana and its spelling, as in [spellings].
const kana = " あa いi うu えe おo かka きki くku けke こko がga ぎgi ぐgu げge ごgo さsa しshi すsu せse そso ざza じji ずzu ぜze ぞzo" +
	" たta ちchi つtsu てte とto だda ぢji づzu でde どdo なna にni ぬnu ねne のno はha ひhi ふfu へhe ほho ばba びbi ぶbu べbe ぼbo" +
	" ぱpa ぴpi ぷpu ぺpe ぽpo まma みmi むmu めme もmo やya ゆyu よyo らra りri るru れre ろro わwa ゐi ゑe をo んn ゔvu" +
	" ぁa ぃi ぅu ぇe ぉo ゃya ゅyu ょyo ゎwa ゕka ゖke っ ー "

// spellKana replaces each run of kana with a word in Latin letters.
func spellKana(text string) string {
	var out strings.Builder
	word, doubled := "", false
	for _, r := range text {
		if r >= 'ァ' && r <= 'ヶ' {
			r += 'ぁ' - 'ァ'
		}
		syllable, listed := lookUp(kana, r)
		switch {
		case !listed:
			out.WriteString(capitalised(word) + string(r))
			word = ""
		case word != "" && strings.ContainsRune("ぁぃぅぇぉゃゅょ", r):
			word = withSmallKana(word, syllable)
		case doubled && syllable != "":
			word += strings.Replace(syllable[:1], "c", "t", 1) + syllable
		default:
			word += syllable
		}
		doubled = r == 'っ'
	}
	return out.String() + capitalised(word)
}

// withSmallKana gives a word's last syllable another vowel: き and ょ are kyo, and フ and ァ fa.
func withSmallKana(word, small string) string {
	stem := word[:len(word)-1]
	switch {
	case strings.HasSuffix(stem, "sh"), strings.HasSuffix(stem, "ch"), strings.HasSuffix(stem, "j"):
		return stem + strings.TrimPrefix(small, "y")
	case strings.TrimRight(stem, "aiueo") != stem || stem == "": // the syllable is a vowel alone
		return stem + strings.NewReplacer("u", "w", "i", "y").Replace(word[len(stem):]) + small
	}
	return stem + small
}
