package battle

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	maxMechanics       = 4096 // in a dataset
	maxRecordMechanics = 8
	maxClauses         = 4
	maxLastings        = 255
	maxLastingTurns    = 99
	maxScale           = 1000 // percent
	maxPriority        = 7
)

// vocabulary is built once for a dataset.
type vocabulary struct {
	moments map[string]moment
	tests   map[string]word[testKind]
	deeds   map[string]word[deedKind]
}

func newVocabulary() vocabulary { return vocabulary{momentNames(), testWords(), deedWords()} }

// named lists the words for some moments.
func (v vocabulary) named(set moment) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(v.moments)), func(name string) bool { return v.moments[name]&set == 0 })
	return strings.Join(names, ", ")
}

func (c *compiler) compileLastings() {
	c.lastings = make([]lasting, 1, len(c.data.Conditions)+1)
	for _, record := range c.data.Conditions {
		c.at("conditions", record.ID)
		c.lastings = append(c.lastings, lasting{
			id:        record.ID,
			on:        oneOf(&c.validator, "on", record.On, scopeNames()),
			turns:     uint8(c.within("turns", record.Turns, 0, maxLastingTurns)),
			mechanics: c.compileMechanics(record.Rules, record.moments()),
		})
	}
}

// addMechanics gives a compiled move its rules.
func (c *compiler) addMechanics(record Move, m *move) {
	m.mechanics = c.compileMechanics(record.Rules, record.moments(m.flags))
	if record.Effect != "nothing" || m.mechanics == nil {
		return
	}
	m.flags |= rulesOnly
	m.run = func(*Battle, *side, *side, *move) {}
	for i := range m.mechanics {
		if rule := &m.mechanics[i]; rule.tests != nil || rule.does(doHeal) || rule.does(doCure) || rule.does(doEnd) {
			m.flags |= dependsOnTurn
		}
	}
}

// compileMechanics takes the rules of a record that can meet only some moments.
func (c *compiler) compileMechanics(records []Mechanic, moments moment) (list []mechanic) {
	c.count("rules", len(records), 0, maxRecordMechanics)
	c.mechanicCount += len(records)
	c.require(c.mechanicCount <= maxMechanics, "rules", "all records together may have %d rules", maxMechanics)
	for i, record := range records {
		if c.fault != nil {
			return nil
		}
		list = append(list, c.compileMechanic("rules."+strconv.Itoa(i+1)+".", record, moments))
	}
	return list
}

func (c *compiler) compileMechanic(path string, record Mechanic, moments moment) mechanic {
	v := &c.validator
	c.require(record.When != "", path+"when", "is needed: one of %s", c.words.named(moments))
	m := mechanic{when: oneOf(v, path+"when", record.When, c.words.moments), whom: oneOf(v, path+"whom", record.Whom, whomNames())}
	c.require(m.when&moments != 0, path+"when", "%q never comes for this record, which can have: %s", record.When, c.words.named(moments))
	if record.Chance != nil {
		m.odds = (c.within(path+"chance", *record.Chance, 1, 100)*256 + 50) / 100
	}
	if m.when&reckonings != 0 {
		c.require(record.Chance == nil, path+"chance", "nothing is left to chance at %q", record.When)
		c.require(m.whom == toSelf, path+"whom", "must be left out at %q", record.When)
	}
	for _, clause := range c.clauses(path+"if", record.If, 0) {
		m.tests = append(m.tests, c.compileTest(path+"if", clause, m.when))
	}
	for _, clause := range c.clauses(path+"do", record.Do, 1) {
		entry, operand := compileClause(c, path+"do", clause, 1, c.words.deeds, m.when)
		c.require(entry.kind != doUseUp || c.kind == "items", path+"do", `only an item can "use_up"`)
		m.deeds = append(m.deeds, deed{entry.kind, operand})
	}
	return m
}

// clauses cuts canonical text into the words between its commas.
func (c *compiler) clauses(field, text string, fewest int) (list [][]string) {
	const longest = maxClauses * 2 * maxIDLength
	c.require(text != "" || fewest == 0, field, "is needed")
	c.require(len(text) <= longest, field, "is longer than %d letters", longest)
	if text == "" || c.fault != nil {
		return nil
	}
	for clause := range strings.SplitSeq(text, ",") {
		list = append(list, strings.Fields(clause))
	}
	c.count(field, len(list), fewest, maxClauses)
	return list
}

func (c *compiler) compileTest(field string, clause []string, when moment) test {
	clause, negated := cutWord(clause, "not")
	entry, operand := compileClause(c, field, clause, 2, c.words.tests, when)
	_, ofFoe := cutWord(clause, "foe")
	return test{kind: entry.kind, ofFoe: ofFoe, negated: negated, operand: operand}
}

func cutWord(clause []string, first string) (rest []string, found bool) {
	if len(clause) > 0 && clause[0] == first {
		return clause[1:], true
	}
	return clause, false
}

// compileClause looks up the name that a clause's first few words make, and reads the rest as its operand.
func compileClause[Kind testKind | deedKind](c *compiler, field string, clause []string, nameLength int, words map[string]word[Kind], when moment) (word[Kind], operand) {
	nameLength = min(nameLength, len(clause))
	name, rest := strings.Join(clause[:nameLength], " "), clause[nameLength:]
	entry := oneOf(&c.validator, field, name, words)
	c.require(entry.moments&when != 0, field, "%q is not for %q, but for: %s", name, c.words.named(when), c.words.named(entry.moments))
	found, fits := c.compileOperand(field, entry.takes, rest)
	c.require(fits, field, "%.60q should read like %s", strings.Join(clause, " "), entry.takes.example(name))
	c.require(!found.ofHit || when&(onHit|onStruck) != 0, field, `"of hit" is not for %q, but for: hit, struck`, c.words.named(when))
	return entry, found
}

func (f form) example(name string) string {
	endings := [...]string{
		aShare: " 25%", anAmount: " 25%", aScale: " 150%", aStep: " +1", aStage: " atk +1", aType: " TYPE",
		aStatus: " psn", anInfliction: " psn", aWeather: " rain", aLasting: " CONDITION",
	}
	example := strconv.Quote(name + endings[f])
	if f == anAmount {
		example += " or " + strconv.Quote(name+" 50% of hit")
	}
	return example
}

// compileOperand reports false for words that do not have the form.
func (c *compiler) compileOperand(field string, takes form, words []string) (found operand, fits bool) {
	if takes == anAmount && len(words) == 3 && words[1] == "of" && words[2] == "hit" {
		found.ofHit, words = true, words[:1]
	}
	switch {
	case takes == noOperand:
		return found, len(words) == 0
	case takes == aStage && len(words) == 2:
		found.stages, fits = c.compileStage(field, words[0], words[1])
		return found, fits
	case takes == aStage || len(words) != 1:
		return found, false
	}
	v, text, fits := &c.validator, words[0], true
	switch takes {
	case aShare, anAmount:
		found.number, fits = c.compilePercent(field, text, 100)
	case aScale:
		found.number, fits = c.compilePercent(field, text, maxScale)
	case aStep:
		found.number, fits = c.compileStep(field, text, maxPriority)
	case aType:
		found.typ = c.typeNamed(field, text)
	case aStatus:
		statuses := ailmentNames()
		delete(statuses, "tox") // it is kept as poison
		found.ailment = oneOf(v, field, text, statuses)
	case anInfliction:
		found.ailment = oneOf(v, field, text, ailmentNames())
	case aWeather:
		found.weather = oneOf(v, field, text, weatherNames())
	case aLasting:
		found.lasting = refer(v, field, "condition", text, c.lastingIndex)
	}
	return found, fits
}

func (c *compiler) compilePercent(field, text string, most int) (percent int, fits bool) {
	digits, marked := strings.CutSuffix(text, "%")
	percent, err := strconv.Atoi(digits)
	if err != nil || !marked {
		return 0, false
	}
	return c.within(field, percent, 1, most), true
}

func (c *compiler) compileStep(field, text string, most int) (step int, fits bool) {
	step, err := strconv.Atoi(text)
	if err != nil || step == 0 {
		return 0, false
	}
	return c.within(field, step, -most, most), true
}

// compileStage converts the special stats for the engine, as a record's stages are.
func (c *compiler) compileStage(field, name, step string) (changes []stageChange, fits bool) {
	by, fits := c.compileStep(field, step, maxStage)
	stages := oneOf(&c.validator, field, name, map[string]Stages{
		"atk": {Atk: by}, "def": {Def: by}, "spe": {Spe: by}, "spc": {Spc: by}, "spa": {Spa: by}, "spd": {Spd: by}, "acc": {Acc: by}, "eva": {Eva: by},
	})
	for which, change := range stages.forEngine(c.data.Engine).list() {
		if change != 0 {
			changes = append(changes, stageChange{stat(which), int8(change)})
		}
	}
	return changes, fits
}
