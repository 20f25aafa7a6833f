package battle

// How many steps a Reviewer imagines.
const (
	questionBudget      = 10_000
	leastQuestionBudget = 2_000
	// reviewBudget is shared out in a battle that is too long for questionBudget.
	reviewBudget = 1_500_000
	pieceBudget  = 500
)

// A Reviewer makes a Review with Master's search, a piece at a time, so that its
// caller can draw meanwhile or give up. One replay always gives the same review.
type Reviewer struct {
	replay    *Replay
	positions []Battle
	questions []question
	budget    int // for each question

	// The search of the first question that has no answer.
	answered int
	tree     search
	imagined *Battle
	spent    int
}

// A question is how a side stood at a step, and what it should have chosen.
type question struct {
	step, side int

	score     int // from 0 to certain
	preferred Choice
	loss      int // in score, by not choosing that
}

// NewReviewer takes a replay and its Positions, neither of which may change afterwards.
func NewReviewer(replay *Replay, positions []Battle) *Reviewer {
	r := &Reviewer{replay: replay, positions: positions, tree: search{edges: map[edge]int32{}}}
	for step := range positions {
		b := &positions[step]
		for side := range b.sides {
			if b.Result() == Undecided && (r.startsOrEnds(step) || b.sides[side].options.count() > 1) {
				r.questions = append(r.questions, question{step: step, side: side})
			}
		}
	}
	r.budget = clamp(reviewBudget/max(len(r.questions), 1), leastQuestionBudget, questionBudget)
	return r
}

// startsOrEnds reports a position that lies between turns, or is the last.
func (r *Reviewer) startsOrEnds(step int) bool {
	return !r.positions[step].Replacing() || step == len(r.replay.Steps)
}

// Done reports whether the review is whole.
func (r *Reviewer) Done() bool { return r.answered == len(r.questions) }

// Progress is the percentage of the work that is done.
func (r *Reviewer) Progress() int { return 100 * r.answered / max(len(r.questions), 1) }

// Work does the next piece, which takes under a hundredth of a Master's choice.
func (r *Reviewer) Work() {
	if r.Done() {
		return
	}
	q := &r.questions[r.answered]
	position := &r.positions[q.step]
	if r.spent == 0 {
		r.imagined = position.imagined(scrambledChance(q.step, q.side))
		r.tree.side, r.tree.nodes = q.side, append(r.tree.nodes[:0], node{})
		clear(r.tree.edges)
	}
	for until := min(r.spent+pieceBudget, r.budget); r.spent < until; {
		dice := r.imagined.dice
		r.imagined.state = position.state
		r.imagined.dice = dice
		r.spent += r.tree.visit(r.imagined)
	}
	if r.spent >= r.budget {
		r.answer(q, &r.tree.nodes[0].tallies[q.side])
		r.answered, r.spent = r.answered+1, 0
	}
}

func (t tally) mean() int { return int(t.score / max(t.visits, 1)) }

func (r *Reviewer) answer(q *question, tallies *[choiceCount]tally) {
	for c, t := range tallies {
		if t.visits > tallies[q.preferred].visits {
			q.preferred = Choice(c)
		}
	}
	best := tallies[q.preferred]
	q.score = best.mean()
	if q.step == len(r.replay.Steps) {
		return
	}
	// A smaller loss is within the search's own noise.
	const clearLoss = certain / 80
	played := r.replay.Steps[q.step].Choices[q.side]
	q.loss = q.score - tallies[played].mean()
	if q.loss < clearLoss {
		q.preferred, q.loss = played, 0
	}
}

// Review gives the turns that have been reviewed so far. It shares nothing with the reviewer.
func (r *Reviewer) Review() Review {
	var review Review
	var turn TurnReview
	var losses [2]int
	answers := r.questions[:r.answered]
	for step := range r.positions {
		if !r.Done() && step >= r.questions[r.answered].step {
			return review
		}
		count := 0
		for count < len(answers) && answers[count].step == step {
			count++
		}
		asked := answers[:count]
		answers = answers[count:]
		if r.startsOrEnds(step) {
			turn.After = r.chances(step, asked)
			if step > 0 {
				review.Turns = append(review.Turns, turn)
			}
			turn, losses = TurnReview{Before: turn.After}, [2]int{-1, -1}
		}
		for _, q := range asked {
			if step < len(r.replay.Steps) && q.loss > losses[q.side] {
				turn.Advice[q.side], losses[q.side] = r.advice(q), q.loss
			}
		}
	}
	review.Deciding = decidingTurns(review.Turns, r.replay.Result)
	return review
}

// chances takes the mean of both sides' searches, since each flatters its own side.
func (r *Reviewer) chances(step int, asked []question) [2]int {
	switch r.positions[step].Result() {
	case Side0Wins:
		return [2]int{100, 0}
	case Side1Wins:
		return [2]int{0, 100}
	case Draw:
		return [2]int{50, 50}
	}
	chance := winningChance((asked[0].score + certain - asked[1].score) / 2)
	return [2]int{chance, 100 - chance}
}

func (r *Reviewer) advice(q question) Advice {
	b := &r.positions[q.step]
	return Advice{
		Played: b.playOf(q.side, r.replay.Steps[q.step].Choices[q.side]), Preferred: b.playOf(q.side, q.preferred),
		Forced: b.sides[q.side].options.count() == 1,
	}
}
