package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Problem is one reason why a server would refuse an object or a CRD.
type Problem struct {
	// Field is a Kubernetes field path such as spec.ports[0].name, or "" for the whole object.
	Field string
	// Message names the field too.
	Message string
	// IsUnknownField is set for a key that the schema lacks, and IsTooLarge for an object that etcd would not store.
	IsUnknownField, IsTooLarge bool
	// HidesRules is set when the server stopped before the CEL rules.
	HidesRules bool
}

// rulesNotChecked starts the error that stands in for CEL rules when the schema already fails.
const rulesNotChecked = "some validation rules were not checked"

// ProblemsOf words a validator's errors, in a fixed order.
func ProblemsOf(errs field.ErrorList) []Problem {
	count := len(errs)
	errs = slices.DeleteFunc(errs, func(err *field.Error) bool { return strings.HasPrefix(err.Detail, rulesNotChecked) })
	var problems []Problem
	for _, err := range errs {
		switch err.BadValue.(type) {
		case string, bool, int64, float64:
		default:
			// The value may be a whole schema or object.
			err.BadValue = field.OmitValueType{}
		}
		problem := Problem{Field: err.Field, Message: err.Error(), HidesRules: len(errs) < count}
		if err.Field == "<nil>" || err.Field == "" {
			problem.Field = ""
			problem.Message = err.ErrorBody()
		}
		problems = append(problems, problem)
	}
	// Validators walk maps, so their order differs from run to run.
	slices.SortFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Message, b.Message) })
	return slices.Compact(problems)
}

// Summarize joins the first few problems into one line.
func Summarize(problems []Problem) string {
	const shown = 5
	var messages []string
	for _, p := range problems[:min(len(problems), shown)] {
		messages = append(messages, p.Message)
	}
	if len(problems) > shown {
		messages = append(messages, fmt.Sprintf("and %d more", len(problems)-shown))
	}
	return strings.Join(messages, "; ")
}
