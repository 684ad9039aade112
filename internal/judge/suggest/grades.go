package suggest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/spell"
)

// identifierWords end the name of a text that is short, and tells one object from another. Any other may be a whole
// document, or like a type be the same in every object.
const identifierWords = "name ref id url uri host hostname domain address endpoint path image registry repository region zone " +
	"version kind class provider provisioner driver engine schedule cluster database bucket role node"

// referenceFields are those of Kubernetes' own references to an object.
const referenceFields = "name namespace kind group apigroup apiversion uid resourceversion fieldpath"

func reasonFor(c rank.Choice) string {
	switch c.Role {
	case rank.Health:
		return "tells a failed object from a good one"
	case rank.Pair:
		return "is usually shown beside that condition"
	}
	return fmt.Sprintf("authors show such a field about %.0f times in 10", min(9, 10*c.Chance))
}

// doubtOf returns why a chosen column is not sure, or "".
func (t *table) doubtOf(c rank.Choice) string {
	spec := specOf(c.Candidate)
	if doubt := t.doubtOfFilling(spec); doubt != "" {
		return doubt
	}
	typeWords := spell.Split(rank.OwnType(c.Condition, t.Version.Kind().Kind))
	switch {
	case rank.SaysBadNews(c.Condition), c.Leaf == "reason":
		return "it may be blank while all is well"
	case t.isBorrowed(c):
		return "another module's struct brings the field, so check that this controller uses it"
	case c.IsNeverFalse && c.MayHideFailure:
		return "the controller does not seem to set it to False, so check what it shows after a failure"
	case c.IsInStatus() && len(c.Values) == 1:
		return "only one value of it is known, so check that it ever changes"
	case c.MayHideFailure:
		return "a failure is told elsewhere, so check what this shows then"
	case t.whoFills(spec).IsFallback:
		return "the controller seems only to give it a default, or to fill it on an error"
	case len(typeWords) > 2:
		return "the condition may be about one part, so check that every object gets it"
	case c.IsOptional():
		return "the field is optional, so check that users set it"
	case c.Role == rank.Likely && !t.namesSubject(c):
		return "check that it is worth a column"
	case c.Role == rank.Likely && t.mayRepeatName(c):
		return "check that it does not repeat the object's name"
	}
	return ""
}

// isBorrowed holds for a status field of a library's. Such a struct is often written whole, with fields that stay zero.
func (in Input) isBorrowed(c rank.Choice) bool {
	isStatusField := c.IsInStatus() && c.Condition == ""
	return isStatusField && in.Go != nil && !in.Go.Follow(c.Keys).IsOwn()
}

// namesSubject holds for the first identifier in the spec, which says what the object is about. The weights alone make
// no column sure: they cannot tell a release's version from a counter of that name.
func (t *table) namesSubject(c rank.Choice) bool {
	own := rank.OwnKeys(c.Keys)
	isReference := len(own) == 2 && own[1] == "name" && t.refersToObject(c.Keys[:len(c.Keys)-1])
	// A plain name mostly repeats the object's own.
	isOwnField := len(own) == 1 && own[0] != "name" && spell.WordsOf(own[0]).Ends(identifierWords)
	isNamedSo := isReference || isOwnField
	isIdentifier := c.Type == "string" && isNamedSo
	hasSubject := slices.ContainsFunc(t.added, func(other Column) bool { return other.Sure && !strings.HasPrefix(other.JSONPath, ".status") })
	isFirstInSpec := !c.IsInStatus() && !hasSubject
	return isFirstInSpec && isIdentifier && c.Chance >= rank.LeastChance
}

// refersToObject tells a reference from a part that has a name, such as a container.
func (in Input) refersToObject(keys []string) bool {
	holder := in.Version.Root.At(keys)
	isOfAPart := func(key string) bool { return !spell.WordsOf(key).Is(referenceFields) }
	return spell.WordsOf(keys[len(keys)-1]).Ends("ref reference") || !slices.ContainsFunc(holder.Keys(), isOfAPart)
}

// mayRepeatName holds for a field such as the nodeName of a NodeState, and for one that is the name of each real object.
func (in Input) mayRepeatName(c rank.Choice) bool {
	own := rank.OwnKeys(c.Keys)
	if len(own) == 1 && spell.WordsOf(own[0]).Less(spell.WordsOf(in.Version.Kind().Kind)).Is("name") {
		return true
	}
	isOtherThanName := func(object map[string]any) bool {
		return tables.Cell(specOf(c.Candidate), object) != (&unstructured.Unstructured{Object: object}).GetName()
	}
	return len(in.Objects) > 0 && !slices.ContainsFunc(in.Objects, isOtherThanName)
}

// doubtOfFilling returns why a column may be blank when it should not be, or "".
func (in Input) doubtOfFilling(spec crd.Spec) string {
	filled := in.whoFills(spec)
	// All that the server puts in a status is the schema's default.
	if !filled.IsProved() || filled.Who == model.ByServer {
		return "nothing shows that a controller fills it"
	}
	if field := in.Go.OmitsZero(in.declare(spec).Path); field.HidesBadNews() {
		return fmt.Sprintf("it is blank at %s, unless you drop omitempty from %s at %s", field.Zero, field.Name, field.Pos.Where())
	}
	return ""
}

func (in Input) whoFills(spec crd.Spec) filler.Answer { return in.Of(in.declare(spec)) }

// mayFill is false if nobody fills a column, or only the schema's default does.
func mayFill(filled filler.Answer) bool {
	return filled.Who != model.ByNobody && filled.BesidesDefault == 0
}
