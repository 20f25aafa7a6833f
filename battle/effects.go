package battle

// effectFunc is what a move does, when u uses it on t.
type effectFunc func(b *Battle, u, t *side, m *move)

// moveFlag is a set of the things that other rules need to know of a move.
type moveFlag uint64

const (
	// These come from the move's record.
	highCrit moveFlag = 1 << iota
	notRandom
	typeless
	itemFlinches
	hitsAir
	hitsGround
	doubleAir
	doubleGround
	doubleSmall
	storm
	solar
	thawsUser
	makesSmall
	curls

	// These come from its effect.
	attacks
	powered // its record must give a power
	engine2Only
	rollsItself // a support move that makes its own accuracy check
	setsAmount  // the chart does not scale its damage
	knocksOut
	charges
	bides
	counters
	drains
	selfDestructs
	rages
	escalates
	guards
	pursues
	spares
	repeats
	encores
	usableAsleep
	forgetsDamage    // on engine 1
	leavesNoLastMove // on engine 2
	rolls
	relays
	powerByDVs
	powerByFriendship
	powerByHP
	powerByChance
	skipsChart    // it has a power, but no type counts
	dependsOnTurn // whether it works turns on what the foe does first
	rulesOnly     // it has no effect but its mechanics

	engine1Flags = notRandom | typeless
)

func moveFlagNames() map[string]moveFlag {
	return map[string]moveFlag{
		"not_random": notRandom, "typeless": typeless, "item_flinch": itemFlinches,
		"hits_air": hitsAir, "hits_ground": hitsGround,
		"double_air": doubleAir, "double_ground": doubleGround, "double_small": doubleSmall,
		"storm": storm, "solar": solar, "thaws_user": thawsUser, "makes_small": makesSmall, "curls": curls,
	}
}

type effect struct {
	run   effectFunc
	flags moveFlag
	needs string // the parameters that it cannot do without
}

// moveEffects finds each effect by the name that datasets use.
func moveEffects() map[string]effect {
	const strikes, e2 = attacks | powered, engine2Only
	return map[string]effect{
		"damage":         {damageEffect, strikes, ""},
		"damage_status":  {damageStatusEffect, strikes, "statuses"},
		"damage_flinch":  {damageFlinchEffect, strikes, ""},
		"damage_confuse": {damageConfuseEffect, strikes, ""},
		"damage_stages":  {damageStagesEffect, strikes, "stages target"},
		"multi_hit":      {multiHitEffect, strikes, "min max"},
		"drain":          {drainEffect, strikes | drains, ""},
		"recoil":         {recoilEffect, strikes, "divisor"},
		"crash":          {crashEffect, strikes, ""},
		"self_destruct":  {selfDestructEffect, strikes | selfDestructs, ""},
		"counter":        {counterEffect, attacks | setsAmount | counters | dependsOnTurn, ""},
		"fixed_damage":   {fixedDamageEffect, attacks | setsAmount, "amount"},
		"level_damage":   {levelDamageEffect, attacks | setsAmount, ""},
		"random_damage":  {randomDamageEffect, attacks | setsAmount, ""},
		"halve_hp":       {halveHPEffect, attacks | setsAmount, ""},
		"one_hit_ko":     {oneHitKOEffect, attacks | setsAmount | knocksOut, ""},

		"recharge": {rechargeEffect, strikes, ""},
		"charge":   {chargeEffect, strikes | charges, ""},
		"rampage":  {rampageEffect, strikes, ""},
		"bind":     {bindEffect, strikes, ""},
		"rage":     {rageEffect, strikes | rages, ""},
		"bide":     {bideEffect, attacks | setsAmount | bides | dependsOnTurn, ""},
		"roll":     {rollEffect, e2 | strikes | rolls, ""},
		"escalate": {escalateEffect, e2 | strikes | escalates, ""},
		"delayed":  {delayedEffect, e2 | strikes | skipsChart, ""},

		"triple_hit":       {tripleHitEffect, e2 | strikes, ""},
		"pursue":           {pursueEffect, e2 | strikes | pursues, ""},
		"spare":            {damageEffect, e2 | strikes | spares, ""},
		"steal":            {stealEffect, e2 | strikes, ""},
		"clear_hazards":    {clearHazardsEffect, e2 | strikes, ""},
		"sleep_attack":     {sleepAttackEffect, e2 | strikes | usableAsleep, ""},
		"low_hp_power":     {lowHPPowerEffect, e2 | attacks | powerByHP, "table"},
		"table_power":      {tablePowerEffect, e2 | attacks | powerByChance, "table"},
		"friendship_power": {ownPowerEffect, e2 | attacks | powerByFriendship, ""},
		"dv_power":         {ownPowerEffect, e2 | attacks | powerByDVs, "types"},
		"party_attack":     {partyAttackEffect, e2 | strikes | skipsChart, ""},
		"gift":             {giftEffect, e2 | attacks | powerByChance, "table"},

		"nothing":     {nothingEffect, 0, ""},
		"learn_move":  {learnMoveEffect, 0, ""},
		"stages":      {stagesEffect, forgetsDamage, "stages target"},
		"status":      {statusEffect, rollsItself, "status"},
		"confuse":     {confuseEffect, 0, ""},
		"heal":        {healEffect, dependsOnTurn, ""},
		"rest":        {restEffect, dependsOnTurn, ""},
		"screen":      {screenEffect, 0, "category"},
		"stage_guard": {stageGuardEffect, 0, ""},
		"focus":       {focusEffect, 0, ""},
		"seed":        {seedEffect, 0, ""},
		"reset":       {resetEffect, 0, ""},
		"decoy":       {decoyEffect, 0, ""},

		"disable":       {disableEffect, forgetsDamage | dependsOnTurn, ""},
		"copy_move":     {copyMoveEffect, leavesNoLastMove | dependsOnTurn, ""},
		"repeat_move":   {repeatMoveEffect, repeats | forgetsDamage | leavesNoLastMove | dependsOnTurn, ""},
		"random_move":   {randomMoveEffect, forgetsDamage | leavesNoLastMove | dependsOnTurn, ""},
		"transform":     {transformEffect, leavesNoLastMove, ""},
		"copy_types":    {copyTypesEffect, 0, ""},
		"sleep_move":    {sleepMoveEffect, e2 | usableAsleep | leavesNoLastMove | dependsOnTurn, ""},
		"encore":        {encoreEffect, e2 | encores | dependsOnTurn, ""},
		"drain_pp":      {drainPPEffect, e2 | dependsOnTurn, ""},
		"own_move_type": {ownMoveTypeEffect, e2, ""},
		"resist_type":   {resistTypeEffect, e2 | dependsOnTurn, ""},
		"copy_stages":   {copyStagesEffect, e2 | dependsOnTurn, ""},

		"force_switch": {forceSwitchEffect, e2 | dependsOnTurn, ""},
		"relay":        {relayEffect, e2 | relays, ""},
		"trap":         {trapEffect, e2, ""},
		"lock_on":      {lockOnEffect, e2, ""},
		"identify":     {identifyEffect, e2, ""},
		"nightmare":    {nightmareEffect, e2, ""},
		"curse":        {curseEffect, e2, ""},
		"protect":      {protectEffect, e2 | guards | dependsOnTurn, ""},
		"endure":       {endureEffect, e2 | guards | dependsOnTurn, ""},
		"max_attack":   {maxAttackEffect, e2, ""},
		"enrage":       {enrageEffect, e2, "stages"},
		"spikes":       {spikesEffect, e2, ""},
		"bond":         {bondEffect, e2, ""},
		"perish":       {perishEffect, e2, ""},
		"weather":      {weatherEffect, e2, "weather"},
		"weather_heal": {weatherHealEffect, e2 | dependsOnTurn, ""},
		"attract":      {attractEffect, e2, ""},
		"cure_party":   {curePartyEffect, e2, ""},
		"status_guard": {statusGuardEffect, e2, ""},
		"split_hp":     {splitHPEffect, e2, ""},
	}
}
