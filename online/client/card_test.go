package client

import (
	"testing"

	"linklings/link"
)

func TestAPeerIsOnePartnerHoweverManyCardsTheySend(t *testing.T) {
	var g Match
	for _, card := range []link.Card{{}, {ID: "first", Look: "lark"}, {ID: "second", Program: true}, {ID: "third"}} {
		g.takeCard(card)
	}
	if got := g.cards.theirs; got.ID != "first" || got.Look != "lark" || !got.Program {
		t.Errorf("their card is %+v", got)
	}
}
