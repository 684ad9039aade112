package suggest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"unicode"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// summaryWords end the types that projects use for "all is well", most telling first.
var summaryWords = strings.Fields("ready available healthy succeeded successful success programmed accepted established synced " +
	"synchronized " +
	"reconciled complete completed running active valid validated applied deployed installed provisioned created bound admitted approved " +
	"up ok online")

// SummaryRank orders the condition types that say that all is well, the most telling lowest. It is false for any other.
func SummaryRank(conditionType string) (int, bool) {
	words := spell.WordsOf(conditionType)
	i := slices.IndexFunc(summaryWords, words.Has)
	if i < 0 || isNegative(conditionType) {
		return 0, false
	}
	if len(words) > 1 {
		// It may be about one part only.
		i += len(summaryWords)
	}
	return i, true
}

// isNegative holds for a type whose True is bad news, or no news.
func isNegative(conditionType string) bool {
	words := spell.WordsOf(conditionType)
	return words.Has("not no fail failed failure failing error errors degraded invalid stalled paused suspended deleting deleted terminal " +
		"terminating " +
		"progressing reconciling pending unavailable unhealthy unknown missing conflict conflicted denied rejected disabled expired blocked " +
		"pressure warning")
}

// Summary is the condition that best sums an object up. Its Type is empty if there is none.
type Summary struct {
	Type, Reason string
	// Proved is set when a real object or the controller shows that it is set.
	Proved bool
}

var capitalised = regexp.MustCompile(`[A-Z][A-Za-z]+`)

// SummaryCondition chooses among the types of a list of conditions. One that is named like the header comes first.
func SummaryCondition(in Input, list colpath.Node, header string) Summary {
	status, _ := in.Version.Root.Field("status")
	item, _ := list.Item()
	kind, _ := item.Field("type")
	var seen []string
	for _, object := range in.Objects {
		seen = append(seen, conditionTypes(object["status"])...)
	}

	defaults := slices.Concat(conditionTypes(status.Schema().Default.Object),
		conditionTypes(map[string]any{"conditions": list.Schema().Default.Object}))
	for _, evidence := range []struct {
		types  []string
		source string
		// complete is set when no other type is to be expected.
		proved, complete bool
	}{
		{seen, "real objects have it", true, true},
		{controller.NamesOf(in.Controller.Conditions()), "the controller sets it", true, in.Controller.Sets("Ready").Answer == controller.No},
		{kind.EnumTexts(), "the schema's enum has it", false, true},
		{controller.NamesOf(in.Controller.Declared()), "the Go package declares it", false, true},
		{defaults, "the schema's default has it", false, false},
		{capitalised.FindAllString(list.Schema().Description, -1), "the schema's description names it", false, false},
	} {
		types := slices.DeleteFunc(evidence.types, func(name string) bool {
			isAllowed := len(kind.EnumTexts()) == 0 || slices.Contains(kind.EnumTexts(), name)
			return !isAllowed || !evidence.proved && in.Controller.Sets(name).Answer == controller.No
		})
		if best := bestOf(types, header, in.Version.Kind().Kind); best != "" || evidence.complete && len(types) > 0 {
			return Summary{best, "the condition that sums the object up; " + evidence.source, evidence.proved}
		}
	}
	return Summary{}
}

// bestOf leaves out a type that tells of one part, such as BackupReady on a Database.
func bestOf(types []string, header, kind string) string {
	best, bestRank := "", math.MaxInt
	for _, name := range types {
		rank, isSummary := SummaryRank(name)
		own := spell.WordsOf(name[strings.LastIndexAny(name, "./")+1:]).Less(spell.WordsOf(kind + " resource"))
		isOfWhole := len(own) > 0 && slices.Contains(summaryWords, own[0])
		switch {
		case spell.Letters(name) == spell.Letters(header):
			return name
		case isSummary && isOfWhole && rank < bestRank:
			best, bestRank = name, rank
		}
	}
	return best
}

// conditionColumns proposes the status of the condition that sums the object up.
func conditionColumns(in Input) []candidate {
	status, _ := in.Version.Root.Field("status")
	list, _ := status.Field("conditions")
	item, _ := list.Item()
	kind, _ := item.Field("type")
	value, _ := item.Field("status")
	if list.Kind() != colpath.List || kind.Kind() != colpath.String || value.Kind() == colpath.Anything {
		return nil
	}
	summary := SummaryCondition(in, list, "")
	if summary.Type == "" {
		return nil
	}
	// A type may carry a prefix, or its kind's name.
	header := summary.Type[strings.LastIndexAny(summary.Type, "./")+1:]
	for _, prefix := range []string{in.Version.Kind().Kind, "Resource"} {
		if rest, ok := strings.CutPrefix(header, prefix); ok && rest != "" && unicode.IsUpper([]rune(rest)[0]) {
			header = rest
		}
	}
	path := colpath.Condition{List: []string{"status", "conditions"}, Type: summary.Type, Leaf: ".status"}
	spec := crd.Spec{Name: header, Type: "string", JSONPath: path.String()}
	return []candidate{{Column{Spec: spec, Reason: summary.Reason}, readiness, 100, header + "-Condition"}}
}

func conditionTypes(status any) []string {
	fields, _ := status.(map[string]any)
	items, _ := fields["conditions"].([]any)
	var types []string
	for _, item := range items {
		condition, _ := item.(map[string]any)
		if name, ok := condition["type"].(string); ok && name != "" {
			types = append(types, name)
		}
	}
	return types
}
