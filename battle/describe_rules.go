package battle

// DescribeType says how a type fares in attack and in defence, and what else sets it apart.
func (r *Rules) DescribeType(id string) Description {
	d, own := describer{Rules: r}, r.typeIndex[id]
	for _, line := range [...]struct {
		key     string
		attacks bool
		tenths  uint8
	}{
		{"does.type.deals_double", true, 20}, {"does.type.deals_half", true, 5}, {"does.type.deals_nothing", true, 0},
		{"does.type.takes_double", false, 20}, {"does.type.takes_half", false, 5}, {"does.type.takes_nothing", false, 0},
	} {
		others := d.typesWhere(func(other typeID) bool {
			if line.attacks {
				return r.chart[own][other].tenths[0] == line.tenths
			}
			return r.chart[other][own].tenths[0] == line.tenths
		})
		if len(others) > 0 {
			d.say(Say(line.key).With("types", AllOf(others)))
		}
	}
	for _, line := range [...]struct {
		key    string
		trait  trait
		counts bool
	}{
		{"does.type.poison_proof", poisonProof, true}, {"does.type.seed_proof", seedProof, true},
		{"does.type.sand_proof", sandProof, r.engine2}, {"does.type.spikes_proof", spikesProof, r.engine2},
		{"does.type.rain_fed", rainFed, r.engine2}, {"does.type.sun_fed", sunFed, r.engine2},
	} {
		if line.counts && r.typeHas(own, line.trait) {
			d.aside(Say(line.key))
		}
	}
	return d.lines
}

// DescribeDamage gives the size of an ordinary hit, and what luck does to it.
func (r *Rules) DescribeDamage() Description {
	const level, power, stat = 50, 80, 100
	most := (&Battle{rules: r}).boostedDamage(new(side), 0, baseDamage(level, power, stat, stat), false)
	return Description{
		Say("does.rules.example").Number("level", level).Number("power", power).between(most*lowestRoll/highestRoll, most),
		Say("does.rules.roll").Number("percent", 100*lowestRoll/highestRoll),
	}
}

// DescribeCriticalHits says how often they come, and what they do.
func (r *Rules) DescribeCriticalHits(ruleset string) Description {
	return r.describe(ruleset, func(d *describer) {
		if d.engine2 {
			d.say(Say("does.rules.crit.2").With("odds", d.criticalOdds(0, 0)))
			return
		}
		const slow, fast = 64, 128
		d.say(Say("does.rules.crit.1").Number("slow", slow).With("rarely", oddsOf(slow/2, 256)).Number("fast", fast).With("often", oddsOf(fast/2, 256)))
		if d.ruleset.CritsCountStages {
			d.say(Say("does.rules.crits_count_stages"))
		} else {
			d.say(Say("does.rules.crits_ignore_stages"))
		}
	})
}

// DescribeRuleset says what a ruleset's switches change.
func (r *Rules) DescribeRuleset(id string) Description {
	ruleset, _ := r.Ruleset(id)
	d := describer{Rules: r}
	for _, line := range [...]struct {
		key string
		on  bool
	}{
		{"does.rules.sure_hits", ruleset.SureHits && !r.engine2},
		{"does.rules.crits_count_stages", ruleset.CritsCountStages && !r.engine2},
		{"does.rules.focus_raises_crits", ruleset.FocusRaisesCrits && !r.engine2},
		{"does.rules.recharge_after_ko", ruleset.RechargeAfterKO && !r.engine2},
		{"does.is.sleep_clause", ruleset.SleepClause},
		{"does.is.freeze_clause", ruleset.FreezeClause},
	} {
		if line.on {
			d.say(Say(line.key))
		}
	}
	if len(d.lines) == 0 {
		d.say(Say("does.rules.plain"))
	}
	return d.lines
}

// A StageEffect is what one stage makes of a stat and of accuracy, in percent.
type StageEffect struct{ Stage, Stat, Accuracy int }

// StageEffects lists the stages from the lowest to the highest.
func (r *Rules) StageEffects() (list []StageEffect) {
	for stage := int8(-maxStage); stage <= maxStage; stage++ {
		effect := StageEffect{int(stage), stagePercent(stage), stagePercent(stage)}
		if r.engine2 {
			effect.Accuracy = accuracyPercent(stage)
		}
		list = append(list, effect)
	}
	return list
}
