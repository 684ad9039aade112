package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

const underAnotherName = "a value that is not what the header says"

var misleadingHeader = &Rule{
	ID:    "misleading-header",
	Level: model.Warning,
	Summary: "The header names one thing and the column reads another: another field, an unrelated condition, an interval in place of " +
		"a time, the same path as another column, or a namespace that is not the object's.",
	Why:   "The cell is filled, so nobody doubts it. The usual cause is a marker that was copied, or two whose paths were swapped.",
	Bad:   withAge("- {name: Port, type: string, jsonPath: .spec.server.host}"),
	Good:  withAge("- {name: Port, type: string, jsonPath: .spec.server.port}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		// duplicate-column and unlisted-field speak for these.
		isRepeated := slices.ContainsFunc(c.subject.declared()[:c.index], func(other crd.Column) bool {
			return strings.EqualFold(other.Name, c.Name)
		})
		if isRepeated || c.Path.PassesOpenObject() {
			return
		}
		if condition, ok := c.Path.Condition(); ok && c.Works() && isReadyOverOther(c.Name, condition) {
			p.report(otherCondition(c, condition))
		} else if other := readingTheSame(c); other != "" {
			p.report(diagnostic{
				at:      c.atPath(),
				message: fmt.Sprintf("reads %s, as column %q does", c.JSONPath, other),
				effect:  "two columns that always agree",
				advice:  "point one of the two at the field that its header names, or remove it",
			})
		} else if isSecondNamespace(c) {
			p.report(diagnostic{
				at:      c.atName(),
				message: "the kind is namespaced, and the column reads " + c.JSONPath,
				effect:  "kubectl get -A prints NAMESPACE twice, with different values",
				advice:  "rename the column after whose namespace it is",
			})
		} else if isTimeOverInterval(c) {
			p.report(diagnostic{
				at:      c.atName(),
				message: "the header says a time, and " + c.JSONPath + " is an interval",
				effect:  underAnotherName,
				advice:  "rename the column, or point it at the time in the status",
			})
		} else if sibling := siblingNamedBy(c); sibling != "" {
			p.report(diagnostic{
				at:      c.atName(),
				message: fmt.Sprintf("the header names %s, and the path reads %s", sibling, c.JSONPath),
				effect:  underAnotherName,
				advice:  guessed(sibling) + "; if not, rename the column",
				fix:     pointAtSibling(c, sibling),
			})
		}
	},
}

// pointAtSibling takes the sibling's type too, since two swapped columns have swapped those as well. No fix shows a credential.
func pointAtSibling(c column, sibling string) *Fix {
	if suggest.NamesCredential(sibling) {
		return nil
	}
	if path := colpath.Follow(sibling, c.subject.Version.Root); path.Fit(c.Type) != colpath.Always {
		c.Type = path.Targets[0].ColumnType()
	}
	return setPath(c, unsafe, sibling)
}

func otherCondition(c column, condition colpath.Condition) diagnostic {
	d := diagnostic{
		at:      c.atName(),
		message: fmt.Sprintf("the header says %s, and the path reads the %s condition", c.Name, condition.Type),
		effect:  underAnotherName,
		advice:  fmt.Sprintf("read a %s condition", c.Name),
	}
	if name := c.freeHeader(c.Path); name != "" {
		d.advice = "use name: " + name + ", or " + d.advice
		d.fix = setName(c, name)
	}
	return d
}

func isReadyOverOther(header string, condition colpath.Condition) bool {
	return condition.Leaf == ".status" && spell.WordsOf(header).Is("ready healthy available") && !rank.SaysAllIsWell(condition.Type)
}

// siblingNamedBy returns the path of the field beside the column's own that the header names, or "".
func siblingNamedBy(c column) string {
	keys, isPlain := c.Path.Prefix()
	header := spell.WordsOf(c.Name)
	if !isPlain || len(c.Path.Targets) != 1 || keys[0] == "metadata" {
		return ""
	}
	// Any summary may be headed Status, and a header may be short for its own field, as Replicas is for readyReplicas.
	isSummary := header.Is("status state ready")
	isShortForPath := len(header.Stems().Less(spell.WordsOf(strings.Join(keys, " ")).Stems())) == 0 ||
		strings.Contains(spell.Letters(c.JSONPath), spell.Letters(c.Name))
	if isSummary || isShortForPath {
		return ""
	}
	above, own := keys[:len(keys)-1], keys[len(keys)-1]
	holder := c.subject.Version.Root.At(above)
	isSwapped := slices.ContainsFunc(c.subject.declared(), func(other crd.Column) bool {
		return spell.Letters(other.Name) == spell.Letters(own)
	})
	for _, key := range holder.Keys() {
		sibling, _ := holder.Field(key)
		// Node names nodeName only if another header names this column's field.
		isNamedInShort := isSwapped && spell.Letters(key) == spell.Letters(c.Name)+"name"
		isNamed := spell.Letters(key) == spell.Letters(c.Name) || isNamedInShort || differsByHeader(key, own, header)
		isObjectsKind := len(above) == 0 && key == "kind"
		if isNamed && sibling.Kind()&^colpath.Scalar == 0 && !isObjectsKind {
			return colpath.Spell(append(slices.Clip(above), key)...)
		}
	}
	return ""
}

// differsByHeader holds where the header is the one word that sets the sibling apart, as Min does minReplicas from maxReplicas.
func differsByHeader(sibling, own string, header spell.Words) bool {
	theirs, ours := spell.WordsOf(sibling), spell.WordsOf(own)
	areComparable := len(ours) > 1 && len(theirs) == len(ours)
	return areComparable && len(header) == 1 && slices.Equal(theirs.Less(ours), header)
}

// readingTheSame returns the header of an earlier column that prints the same cells, or "". If a header names a field of
// its own, that is the better finding.
func readingTheSame(c column) string {
	if !c.Works() || c.Injected {
		return ""
	}
	for i, other := range c.subject.declared()[:c.index] {
		isSame := other.Path.Canonical() == c.Path.Canonical() && other.Type == c.Type && other.Wide() == c.Wide()
		if !isSame || other.Injected {
			continue
		}
		if siblingNamedBy(c) == "" && siblingNamedBy(c.subject.column(i)) == "" {
			return other.Name
		}
	}
	return ""
}

func isSecondNamespace(c column) bool {
	// kubectl get -A adds a NAMESPACE of its own.
	isSecond := strings.EqualFold(c.Name, "namespace") && c.subject.Version.Definition.Namespaced
	return isSecond && c.Works() && !c.Path.Is("metadata", "namespace")
}

func isTimeOverInterval(c column) bool {
	header, field := spell.WordsOf(c.Name), spell.WordsOf(strings.Join(c.keys(), " "))
	const intervals = "interval period frequency"
	namesEvent := header.Has("last next") && !header.Has(intervals+" duration every")
	promisesTime := header.Ends("at timestamp date") || namesEvent
	return c.Works() && promisesTime && field.Ends(intervals)
}
