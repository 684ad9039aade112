package source

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Choice is what discovery wants of the inputs, which may hold other projects' resources too.
type Choice struct {
	// Documents must each be accounted for. The one that a resource is maintained in comes before its copies.
	Documents []Entry
	// Wants reports whether to keep what a file turns out to declare.
	Wants func(file string, r model.Resource) bool
	// IsStrict holds for a file in a usual place, or one that controller-gen writes. Only another such file can stand in for it.
	IsStrict func(file string) bool
}

type fileAndResource struct{ file, resource string }

// ranking returns each definition's place among the chosen documents. Those places are negative, so that any other
// definition, at 0, comes last.
func (c *Choice) ranking() func(*crd.Definition) int {
	ranks := map[fileAndResource]int{}
	for i, doc := range slices.Backward(c.Documents) {
		ranks[fileAndResource{doc.File, doc.Resource}] = i - len(c.Documents)
	}
	return func(d *crd.Definition) int { return ranks[fileAndResource{d.Pos.File, d.Name}] }
}

// narrow drops what was not chosen, and blames an error about a whole file on the chosen documents that it hides.
func (c *collection) narrow(choice *Choice) {
	c.definitions = slices.DeleteFunc(c.definitions, func(d *crd.Definition) bool { return !choice.Wants(d.Pos.File, d.Resource()) })
	c.patches = slices.DeleteFunc(c.patches, func(p patch) bool { return !choice.Wants(p.Pos.File, p.Declares) })
	isAccounted, dropped := map[fileAndResource]bool{}, map[string]*model.Skip{}
	for _, d := range c.definitions {
		isAccounted[fileAndResource{d.Pos.File, d.Name}] = true
	}
	c.entries = slices.DeleteFunc(c.entries, func(e Entry) bool {
		isWanted := choice.Wants(e.File, e.Declares)
		if isWanted {
			isAccounted[fileAndResource{e.File, e.Resource}] = true
		} else if e.Skip != nil && e.Declares.Empty() {
			dropped[e.File] = e.Skip
		}
		return !isWanted
	})
	for _, doc := range choice.Documents {
		if skip := dropped[doc.File]; skip != nil && !isAccounted[fileAndResource{doc.File, doc.Resource}] {
			e := unread(doc.Position, doc.Declares, skip.Cause, errors.New(skip.Reason))
			e.holdsCRD = true
			c.entries = append(c.entries, e)
		}
	}
}

// forgiveCopies turns the refusal of a copy into a skip, where another file gives the verdict.
func (inv *Inventory) forgiveCopies(choice *Choice) {
	for i, e := range inv.Entries {
		standsIn := func(d *crd.Definition) bool {
			isSame := d.Name == e.Resource || d.Defines(schema.GroupKind{Group: e.Declares.Group, Kind: e.Declares.Kind})
			isStrictEnough := choice.IsStrict(d.Pos.File) || !choice.IsStrict(e.File)
			return isSame && isStrictEnough
		}
		if e.Outcome == model.OutcomeRefused && slices.ContainsFunc(inv.Definitions, standsIn) {
			inv.Entries[i] = unread(e.Position, e.Declares, model.Unreadable, errors.New(e.Reason))
		}
	}
}
