package suggest

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Describe returns every column that the version could be given, less those that nobody would fill.
func Describe(in Input) rank.Kind {
	k := rank.Kind{Name: in.Version.Kind().Kind, Habit: habitOf(in.Version)}
	for _, c := range in.candidates() {
		if c.IsInStatus() {
			filled := in.whoFills(specOf(c))
			if !mayFill(filled) {
				continue
			}
			c.IsWritten = filled.Who == model.ByController
		}
		k.Candidates = append(k.Candidates, c)
	}
	return k
}

func (in Input) candidates() []rank.Candidate {
	var all []rank.Candidate
	for _, f := range in.fields() {
		for _, list := range f.conditionLists() {
			all = append(all, in.conditionsIn(list)...)
		}
		if f.fitsACell() {
			all = append(all, in.candidateAt(f))
		}
	}
	return all
}

func (in Input) candidateAt(f field) rank.Candidate {
	c := rank.Candidate{
		Path: f.path, Keys: f.keys, Type: f.columnType(), IsRequired: f.isRequired, Siblings: f.siblings,
		Place: in.Controller.PlaceOf(f.keys[:min(2, len(f.keys))]),
	}
	if f.Kind() == colpath.List {
		c.Type = listType
	}
	c.Values = in.Controller.Values(f.keys)
	if len(c.Values) == 0 {
		c.Values = f.EnumTexts()
	}
	c.IsSampled = slices.ContainsFunc(in.Objects, func(object map[string]any) bool {
		_, isFound, _ := unstructured.NestedFieldNoCopy(object, f.keys...)
		return isFound
	})
	if scale := in.Version.Scale; scale != nil {
		c.IsScaled = c.Path == scale.SpecReplicasPath || c.Path == scale.StatusReplicasPath
	}
	return c
}

const listType = "list"

// specOf returns a candidate's column, with no header yet.
func specOf(c rank.Candidate) crd.Spec {
	if c.Type == listType {
		return crd.Spec{Type: "string", JSONPath: c.Path}
	}
	return crd.Spec{Type: c.Type, JSONPath: c.Path}
}

// habitOf knows a framework by the fields that it puts in every status.
func habitOf(v *crd.Version) rank.Habit {
	status, _ := v.Root.Field("status")
	has := func(key string) bool { return slices.Contains(status.Keys(), key) }
	isCrossplane := has("atProvider")
	isFlux := has("lastHandledReconcileAt") && !isCrossplane
	isKnative := has("annotations") && has("observedGeneration")
	switch {
	case isFlux:
		return rank.ShowsMessage
	case isKnative:
		return rank.ShowsReason
	}
	return ""
}
