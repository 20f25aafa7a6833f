package link

import (
	"cmp"
	"errors"
)

// Exchange trades between two of a player's own saves, which share a journal.
// Each config has the one creature to give as its Party; their Token, Side,
// Channel and Subset are set here.
func Exchange(configs [2]TradeConfig) ([2]Swap, error) {
	var trades [2]*Trade
	token, pipe := NewNonce().String(), Pipe()
	for side, config := range configs {
		config.Token, config.Side, config.Channel = token, side, pipe[side]
		config.Subset = configs[Host].Rules.Fingerprint() != configs[Guest].Rules.Fingerprint()
		trades[side] = StartTrade(config)
		defer trades[side].Close()
	}
	var swaps [2]Swap
	for done := 0; done < len(trades); {
		side := Host
		select {
		case <-trades[Host].Changed():
		case <-trades[Guest].Changed():
			side = Guest
		}
		switch status := trades[side].Poll(); {
		case len(status.Swaps) > 0:
			swaps[side] = status.Swaps[0]
			done++
		case status.Stage == TradeOver:
			return swaps, cause(status.Err, trades[other(side)])
		case status.Round > 1 && swaps[side].Gave.ID == "":
			return swaps, &Refusal{Key: "link.trade.called_off"}
		case status.Round > 1:
		case status.Stage == Picking && status.Bars[0] != nil:
			return swaps, status.Bars[0]
		case status.Stage == Picking:
			trades[side].Pick(1, 0)
		case status.Stage == Confirming:
			trades[side].Confirm(1)
		}
	}
	return swaps, nil
}

// cause looks past "the other side left" to why it did.
func cause(err error, partner *Trade) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Key == "link.trade.left" {
		<-partner.Done()
		return cmp.Or(partner.Poll().Err, err)
	}
	return err
}
