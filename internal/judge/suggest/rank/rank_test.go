package rank

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryLineOfTheTableIsRead(t *testing.T) {
	assert.Greater(t, len(Fitted()), 100)
	assert.Equal(t, fitted, Fitted().Table())
}

func TestBand(t *testing.T) {
	for count, want := range map[int]string{1: "1", 2: "2", 3: "3 to 4", 4: "3 to 4", 5: "5 or more"} {
		assert.Equal(t, want, band(count, 1, 2, 4))
	}
}

// kindOf has a required text at each path, or a field of a condition for Type/field.
func kindOf(paths string) Kind {
	k := Kind{Name: "Oven"}
	for path := range strings.FieldsSeq(paths) {
		c := Candidate{Path: path, Keys: strings.Split(path, "."), Type: "string", IsRequired: true, IsWritten: true}
		if name, leaf, isCondition := strings.Cut(path, "/"); isCondition {
			c.Keys, c.Condition, c.Leaf = []string{"status", "conditions"}, name, leaf
		}
		k.Candidates = append(k.Candidates, c)
	}
	return k
}

func TestChoose(t *testing.T) {
	all, none := Weights{"any column": 5}, Weights{"any column": -5}
	for name, c := range map[string]struct {
		weights              Weights
		paths, refused, want string
	}{
		"four at most, health first":   {all, "spec.a spec.b spec.c spec.d status.phase", "", "status.phase spec.a spec.b spec.c"},
		"health whatever its weight":   {none, "spec.a status.ovenState", "", "status.ovenState"},
		"the next, if one is refused":  {none, "status.phase Ready/status", "Ready/status", "status.phase"},
		"Ready before a phase":         {none, "status.phase Ready/status", "", "Ready/status"},
		"nothing worth showing":        {none, "spec.a status.b", "", ""},
		"one, if none is likely":       {Weights{"any column": -1}, "spec.a spec.b", "", "spec.a"},
		"the only condition":           {none, "Preheated/status", "", "Preheated/status"},
		"not one that comes and goes":  {none, "Preheating/status", "", ""},
		"not one part among several":   {none, "DoorReady/status FanReady/status", "", ""},
		"not a part's phase":           {none, "status.door.phase", "", ""},
		"a task's outcome":             {none, "Ready/status Running/status Succeeded/status", "", "Succeeded/status"},
		"a reason or a message":        {all, "Ready/status Ready/reason Ready/message", "", "Ready/status Ready/reason"},
		"no reason without its status": {all, "Ready/status Ready/reason", "Ready/status", ""},
	} {
		var got []string
		for _, chosen := range c.weights.Rank(kindOf(c.paths)).Choose(func(offered Choice) bool { return offered.Path != c.refused }) {
			got = append(got, chosen.Path)
		}
		assert.Equal(t, c.want, strings.Join(got, " "), name)
	}
}

func TestAConditionThatIsNeverFalseGivesWay(t *testing.T) {
	for paths, want := range map[string]string{
		"Ready/status":               "Ready/status",
		"Ready/status status.phase":  "status.phase",
		"Ready/status Synced/status": "Synced/status",
	} {
		k := kindOf(paths)
		k.Candidates[0].IsNeverFalse = true
		assert.Equal(t, want, Weights{}.Rank(k).Health()[0].Path, paths)
	}
}

func TestOnlyALoneReadyMayBeNeverFalse(t *testing.T) {
	for paths, mayHide := range map[string]bool{
		"Ready/status Ready/reason":    false,
		"Ready/status Degraded/status": true,
		"Applied/status":               true,
	} {
		k := kindOf(paths)
		k.Candidates[0].IsNeverFalse = true
		assert.Equal(t, mayHide, Weights{}.Rank(k).Health()[0].MayHideFailure, paths)
	}
}

func TestMayHideFailure(t *testing.T) {
	for paths, want := range map[string]bool{
		"Complete/status":                         false,
		"Complete/status Failed/status":           true,
		"Running/status Failed/status":            true,
		"SuccessfulSync/status FailedSync/status": true,
		"Ready/status Failed/status":              false,
		"status.phase":                            false,
		"status.phase DoorLocked/reason":          true,
	} {
		k := kindOf(paths)
		k.Candidates[0].Values = []string{"Running"}
		assert.Equal(t, want, Weights{}.Rank(k).Health()[0].MayHideFailure, paths)
	}
}

// TestTheWeightsMeetTheFacts fails if a fact is reworded and the weights are not fitted anew.
func TestTheWeightsMeetTheFacts(t *testing.T) {
	k := kindOf("status.phase status.observedGeneration spec.version spec.a.b.version Ready/status Ready/message")
	chances := map[string]float64{}
	for i, facts := range k.Facts() {
		chances[k.Candidates[i].Path] = Fitted().Chance(facts)
	}
	assert.Greater(t, chances["status.phase"], 3*chances["status.observedGeneration"])
	assert.Greater(t, chances["spec.version"], 3*chances["spec.a.b.version"])
	assert.Greater(t, chances["Ready/status"], 3*chances["Ready/message"])
}
