// Package rank tells which columns the authors of a kind would show. Plain facts about each possible column go in, and
// the best few come out. The weights of those facts are in weights.tsv, which hack/fit makes from public CRDs.
package rank

import (
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Kind is one version of a kind, with every column that it could be given.
type Kind struct {
	Name       string
	Candidates []Candidate
	// Habit is what the kind's framework usually shows beside a condition.
	Habit Habit
}

// Habit names the field of a condition that is shown beside its status.
type Habit string

// The habits. Most kinds have none.
const (
	ShowsReason  Habit = "reason"
	ShowsMessage Habit = "message"
)

// Candidate is a field, or a field of a condition.
type Candidate struct {
	Path string
	// Keys lead to the field, or to the list of conditions.
	Keys []string
	// Condition is the type of a condition, and Leaf the field that is read of it.
	Condition, Leaf string
	// Type is a column type, or "list".
	Type string
	// IsRequired is set if every object has the field, and IsScaled if kubectl scale uses it.
	IsRequired, IsScaled bool
	// IsSampled is set if a real object has it.
	IsSampled bool
	// Values are the constants that the controller is seen to give, or else those that its type or the schema allows.
	Values []string
	// IsWritten is set if the controller is seen to fill it.
	IsWritten bool
	// IsNeverFalse is set for a condition that the controller only makes True or Unknown.
	IsNeverFalse bool
	// Place counts from 1 where the field, or the object that holds it, stands in the Go struct of the spec or the
	// status. It is 0 if that is not known.
	Place int
	// Siblings counts the fields of the object that holds it.
	Siblings int
}

// IsInStatus reports whether it is for a controller to fill.
func (c Candidate) IsInStatus() bool { return c.Keys[0] == "status" }

// IsOptional reports whether it is a setting that users are not seen to give.
func (c Candidate) IsOptional() bool { return !c.IsInStatus() && !c.IsRequired && !c.IsSampled }

func (c Candidate) isCondition() bool { return c.Condition != "" }

// OwnKeys returns the keys less spec or status, and less the object in which Crossplane keeps all fields.
func OwnKeys(keys []string) []string {
	for _, wrappers := range []string{"spec status", "forprovider atprovider"} {
		if len(keys) > 1 && spell.WordsOf(keys[0]).Is(wrappers) {
			keys = keys[1:]
		}
	}
	return keys
}

// OwnType returns a condition's type less any domain, and less the name of its kind: Ready for example.com/OvenReady.
func OwnType(conditionType, kind string) string {
	own := conditionType[strings.LastIndexAny(conditionType, "./")+1:]
	for _, prefix := range []string{kind, "Resource"} {
		if rest, ok := strings.CutPrefix(own, prefix); ok && startsWithCapital(rest) {
			own = rest
		}
	}
	return own
}

func startsWithCapital(text string) bool { return text != "" && 'A' <= text[0] && text[0] <= 'Z' }

// words are those of the field's name, or of the condition's own type.
func (k Kind) words(c Candidate) spell.Words {
	if c.isCondition() {
		return spell.WordsOf(OwnType(c.Condition, k.Name))
	}
	return spell.WordsOf(c.Keys[len(c.Keys)-1])
}
