package rank

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Authors often leave health out, so the weights alone would too. These words say which columns tell it.
const (
	phaseWords     = "phase state status health result"
	readinessWords = "ready available healthy"
	outcomeWords   = "succeeded successful success complete completed finished"
	wellWords      = outcomeWords + " " + readinessWords + " programmed accepted established synced synchronized reconciled " +
		"running active valid validated applied deployed installed provisioned created bound admitted approved up ok online"
	failureWords = "fail failed failure failing error errors degraded invalid stalled terminal unavailable unhealthy " +
		"missing conflict conflicted denied rejected expired blocked"
	noNewsWords = "paused suspended deleting deleted terminating progressing reconciling pending unknown disabled pressure warning"
)

// SaysAllIsWell reports whether True is good news in a condition of the type, for the object or for a part of it.
func SaysAllIsWell(conditionType string) bool {
	words := spell.WordsOf(conditionType)
	return words.Has(wellWords) && !words.Has("not no "+failureWords+" "+noNewsWords)
}

// SaysBadNews reports whether a phase, or a condition's type, names a failure.
func SaysBadNews(name string) bool { return spell.WordsOf(name).Has("not " + failureWords) }

// MayNameHealth reports whether a header or a path has a word for a condition, a state, good news or bad.
func MayNameHealth(text string) bool {
	return spell.WordsOf(text).Has("conditions condition reason message " + phaseWords + " " + wellWords + " " + failureWords)
}

// health is how a column tells a failed object from a good one.
type health int

const (
	tellsNothing health = iota
	// outcome is how a task ended.
	outcome
	// readiness is the condition that Kubernetes' conventions give to the whole object, where the controller is seen to set it.
	// A phase beside it often tells only of a step.
	readiness
	summary
	phase
	// progress is a phase or a condition with no value for a failure.
	progress
	readyCount
	partSummary
	failure
	onlyCondition
)

func (k Kind) healthOf(c Candidate) health {
	if c.isCondition() {
		return k.healthOfCondition(c)
	}
	// A field further down tells of a part, not of the object.
	if !c.IsInStatus() || len(c.Keys) == 1 || len(OwnKeys(c.Keys)) > 1 {
		return tellsNothing
	}
	words := k.words(c).Less(spell.WordsOf(k.Name + " current overall"))
	isPhase := c.Type == "string" && words.Is(phaseWords+" healthstatus")
	switch {
	case isPhase && len(c.Values) > 0 && !slices.ContainsFunc(c.Values, SaysBadNews):
		return progress
	case isPhase:
		return phase
	case c.Type == "boolean" && words.Is("ready healthy available synced succeeded readytouse"):
		return phase
	case c.Type == "integer" && words.Less(spell.WordsOf("replicas instances nodes members pods number num count")).Is("ready available"):
		return readyCount
	}
	return tellsNothing
}

func (k Kind) healthOfCondition(c Candidate) health {
	// A type that starts with another word, such as DoorReady, tells of a part.
	words := k.words(c).Less(spell.WordsOf(k.Name))
	sumsUp := SaysAllIsWell(c.Condition) && words[:min(1, len(words))].Is(wellWords)
	// A type such as Resizing is there only for a while.
	soundsDone := strings.HasSuffix(c.Condition, "ed") || words.Ends(wellWords)
	isAchievement := soundsDone && !words.Has(noNewsWords)
	isAnotherType := func(other Candidate) bool { return slices.Equal(other.Keys, c.Keys) && other.Condition != c.Condition }
	switch {
	case c.Leaf != "status":
		return tellsNothing
	case k.isOfOnePart(c) && words.Is(wellWords):
		return partSummary
	case words.Is(outcomeWords):
		return outcome
	case sumsUp && c.IsNeverFalse:
		return progress
	case words.Is(readinessWords) && c.IsWritten:
		return readiness
	case sumsUp:
		return summary
	case words.Is(failureWords):
		return failure
	case isAchievement && !k.isOfOnePart(c) && !slices.ContainsFunc(k.Candidates, isAnotherType):
		return onlyCondition
	}
	return tellsNothing
}

func (k Kind) isTask() bool {
	return slices.ContainsFunc(k.Candidates, func(c Candidate) bool { return k.healthOf(c) == outcome })
}

// healthTiers are tried in order. Within one, the weights decide.
func (k Kind) healthTiers() [][]health {
	last := [][]health{{progress, readyCount}, {onlyCondition}, {partSummary, failure}}
	if k.isTask() {
		return append([][]health{{outcome, phase}}, last...)
	}
	return append([][]health{{readiness}, {summary, phase}}, last...)
}

// isOfOnePart holds for a condition in one item of a list, or in a nested list beside another.
func (k Kind) isOfOnePart(c Candidate) bool {
	isInAnotherList := func(other Candidate) bool { return other.isCondition() && !slices.Equal(other.Keys, c.Keys) }
	if !c.isCondition() || len(c.Keys) == 2 {
		return false
	}
	return strings.Contains(c.Path, "[0]") || slices.ContainsFunc(k.Candidates, isInAnotherList)
}

// mayHideFailure holds for a health column that may show good news for an object that has failed.
func (k Kind) mayHideFailure(c Candidate) bool {
	isOtherHealth := func(other Candidate) bool { return other.Path != c.Path && k.healthOf(other) != tellsNothing }
	switch {
	case k.isOfOnePart(c):
		return true
	case c.IsNeverFalse:
		// A Ready that is blank until it is True is still the best there is, if nothing else tells of health.
		return !k.words(c).Is(readinessWords) || slices.ContainsFunc(k.Candidates, isOtherHealth)
	case k.healthOf(c) == progress:
		return slices.ContainsFunc(k.Candidates, Candidate.isCondition)
	}
	// A step such as Running or Complete may stay True once Failed is added.
	isStep := c.isCondition() && !k.words(c).Has(readinessWords)
	return isStep && slices.ContainsFunc(k.Candidates, k.isFailed)
}

func (k Kind) isFailed(c Candidate) bool { return c.isCondition() && k.words(c).Has("failed failure") }

// completes reports whether a column is the usual second half of a health condition.
func (k Kind) completes(first, second Candidate) bool {
	if !first.isCondition() || !slices.Equal(first.Keys, second.Keys) {
		return false
	}
	if first.Condition == second.Condition {
		return second.Leaf == string(k.Habit)
	}
	if second.Leaf != "status" {
		return false
	}
	// A task that fails may never get its outcome.
	isFailedTask := k.healthOf(first) == outcome && k.words(second).Is("failed")
	// Ready may stay True when a reconcile fails, if another condition tells of that, as Crossplane's Synced does.
	isLastReconcile := k.words(first).Is(readinessWords) && k.words(second).Is("synced reconciled") && !second.IsNeverFalse
	return isFailedTask || isLastReconcile
}
