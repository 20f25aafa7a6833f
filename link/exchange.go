package link

// Exchange trades between two of a player's own saves, which share a journal.
// Each config has the one creature to give as its Party; their Token, Side,
// Channel and Subset are set here. An error comes with the side that refused.
func Exchange(configs [2]TradeConfig) (swaps [2]Swap, refuser int, err error) {
	var trades [2]*Trade
	token, pipe := NewNonce().String(), Pipe()
	for side, config := range configs {
		config.Token, config.Side, config.Channel = token, side, pipe[side]
		config.Subset = configs[Host].Rules.Fingerprint() != configs[Guest].Rules.Fingerprint()
		trades[side] = StartTrade(config)
		defer trades[side].Close()
	}
	for done := 0; done < len(trades); {
		side := Host
		select {
		case <-trades[Host].actor.Changed:
		case <-trades[Guest].actor.Changed:
			side = Guest
		}
		switch status := trades[side].Poll(); {
		case len(status.Swaps) > 0:
			swaps[side] = status.Swaps[0]
			done++
		case status.Stage == TradeOver:
			if <-trades[side].Done(); trades[side].table.Over() {
				side = other(side) // it left first, and knows why
				<-trades[side].Done()
			}
			return swaps, side, trades[side].Poll().Err
		case status.Round > 1 && swaps[side].Gave.ID == "":
			return swaps, side, &Refusal{Key: "link.trade.called_off"}
		case status.Round > 1:
		case status.Stage == Picking && status.Bars[0] != nil:
			return swaps, side, status.Bars[0]
		case status.Stage == Picking:
			trades[side].Pick(1, 0)
		case status.Stage == Confirming:
			trades[side].Confirm(1)
		}
	}
	return swaps, Host, nil
}
