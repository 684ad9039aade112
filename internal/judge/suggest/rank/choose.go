package rank

import (
	"cmp"
	"slices"
)

// MostColumns is how many a table is given, Age aside.
const MostColumns = 4

// The least chance of a column that is offered: beside others, and where the table would else have none.
const (
	LeastChance      = 0.4
	leastChanceAlone = 0.2
)

// Role is why a column was chosen.
type Role int

// The roles.
const (
	// Health tells a failed object from a good one.
	Health Role = iota
	// Pair is the usual second half of that.
	Pair
	// Likely is one that authors often show.
	Likely
)

// Choice is a candidate, by its index too, with the chance that authors show it.
type Choice struct {
	Candidate
	Index  int
	Chance float64
	Role   Role
	// MayHideFailure is set for a health column that may show good news for a failed object.
	MayHideFailure bool
}

// Ranking holds a kind's candidates, the likeliest first.
type Ranking struct {
	kind    Kind
	choices []Choice
}

// Rank weighs a kind's candidates.
func (w Weights) Rank(k Kind) Ranking {
	isTask := k.isTask()
	r := Ranking{kind: k}
	for i, facts := range k.Facts() {
		c := k.Candidates[i]
		// A task that failed would list as ready.
		if isTask && c.isCondition() && k.words(c).Is(readinessWords) {
			continue
		}
		r.choices = append(r.choices, Choice{Candidate: c, Index: i, Chance: w.Chance(facts)})
	}
	slices.SortStableFunc(r.choices, func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return r
}

// Health returns the columns that tell a failed object from a good one, the best first.
func (r Ranking) Health() []Choice {
	var all []Choice
	for _, tier := range r.kind.healthTiers() {
		for _, c := range r.choices {
			if slices.Contains(tier, r.kind.healthOf(c.Candidate)) {
				c.MayHideFailure = r.kind.mayHideFailure(c.Candidate)
				all = append(all, c)
			}
		}
	}
	return all
}

// Choose returns the columns for a table that has none. take is asked about each in turn, and may refuse it.
func (r Ranking) Choose(take func(Choice) bool) []Choice {
	var chosen []Choice
	add := func(c Choice, role Role) bool {
		c.Role = role
		isChosen := slices.ContainsFunc(chosen, func(other Choice) bool { return other.Index == c.Index })
		if len(chosen) == MostColumns || isChosen || lacksItsStatus(c, chosen) {
			return false
		}
		if !take(c) {
			return false
		}
		chosen = append(chosen, c)
		return true
	}
	for _, c := range r.Health() {
		if add(c, Health) {
			break
		}
	}
	for _, c := range r.choices {
		if len(chosen) > 0 && r.kind.completes(chosen[0].Candidate, c.Candidate) {
			add(c, Pair)
		}
	}
	for _, c := range r.choices {
		least := LeastChance
		if len(chosen) == 0 {
			least = leastChanceAlone
		}
		if !c.IsOptional() && c.Chance >= least {
			add(c, Likely)
		}
	}
	// The weights come from kinds that have columns. One with nothing but optional settings may well need none.
	for _, c := range r.choices {
		if c.IsOptional() && c.Chance >= LeastChance && len(chosen) > 0 {
			add(c, Likely)
		}
	}
	return chosen
}

// lacksItsStatus holds for the reason or the message of a condition whose status is not shown, or that has one already.
func lacksItsStatus(c Choice, chosen []Choice) bool {
	if !c.isCondition() || c.Leaf == "status" {
		return false
	}
	shown := 0
	for _, other := range chosen {
		if other.Condition == c.Condition {
			shown++
		}
	}
	return shown != 1
}
