package loader

import (
	"slices"
	"testing"

	"linklings/mods"
)

func TestACartIsReadInThePlayersTranslationsBeneathItsOwnText(t *testing.T) {
	dir := t.TempDir()
	cart := installCart(t, dir, "cup", "",
		"text/en/a.toml", "move.singe = \"Scorch\"\nmove.nip = \"Nip\"\nworld.money = \"{money, plural, one {# bean} other {# beans}}\"",
		"text/ru/a.toml", `move.puff = "Своё"`,
		"art/a.art", "key k=ink0\ngrid font.ф\n  k\nend")
	bare := must(CartOnly(dir, "dawn", "cup", false))
	install(t, dir, "ru", "language = true",
		"text/ru/a.toml", `language.name = "Русский"
move = {singe = "Ожог", nip = "Укус", puff = "Дуновение"}
world.money = "{money} монет"
does.stages.count = "{n, plural, one {# ступень} few {# ступени} other {# ступеней}}"`,
		"art/a.art", "key k=ink0\ngrid font.ф font.☃\n  kkk kkk\nend")
	install(t, dir, "cheat", "language = true", "data/a.toml", "patch.moves.singe.power = 250", "text/ru/a.toml", `move.fizz = "Обман"`)
	install(t, dir, "broken", "language = true", "text/ru/a.toml", "not toml")

	off := new(mods.Settings)
	if err := off.Switch("dawn", "ru", false); err != nil {
		t.Fatal(err)
	}
	listed, _, _ := SealedCarts(dir)
	for mode, c := range map[string]*Content{
		"alone": must(CartOnly(dir, "dawn", "cup", false)), "listed": listed[0], "named": must(CartNamed(dir, bare.Profile())),
		"practice":  must(ShippedTranslated(must(mods.Library{Dir: dir}.Cart("cup")))),
		"adventure": must(Normal(dir, "dawn", Choices{Cart: "cup", Settings: off.Encode()})),
	} {
		if c.Profile() != bare.Profile() || loadedIDs(c) != "pin" || len(c.Mods) != 1 || failures(c) != "" {
			t.Errorf("%s: loaded %s as %v: %s", mode, loadedIDs(c), c.Profile(), failures(c))
		}
		words := c.Catalogue("ru")
		got := []string{
			words.Text("move.nip"), words.Text("move.puff"), words.Text("move.singe"), words.Text("move.fizz"),
			words.Text("does.stages.count", "n", "3"), words.Text("world.money", "money", "21"), c.Catalogue(English).Text("move.nip"),
		}
		if want := []string{"Укус", "Своё", "Scorch", "Fizz", "3 ступени", "21 beans", "Nip"}; !slices.Equal(got, want) {
			t.Errorf("%s: %q", mode, got)
		}
		own, _ := c.Picture("font.ф")
		if _, lent := c.Picture("font.☃"); !lent || own.Rect.Dx() != 1 || !slices.Contains(c.Languages(), Language{"ru", "Русский"}) {
			t.Errorf("%s: the letters or the languages %v are wrong", mode, c.Languages())
		}
	}
	if shipped := must(Shipped(cart)); len(shipped.Languages()) != 1 {
		t.Errorf("the cart as shipped has %v", shipped.Languages())
	}
}
