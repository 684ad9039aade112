// Package controller holds what a project's controller does to each kind's status, as plain data that package flow fills in.
// Analysis.For gives a Kind. A path goes into its Writes, or a condition's type into its Sets, and a verdict comes out:
// yes with the line, no, or cannot tell with the reason.
package controller

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// Answer is what the source shows.
type Answer int

// The answers.
const (
	CannotTell Answer = iota
	Yes
	No
)

// Verdict is an answer with its evidence: the write for Yes, and the reason for CannotTell.
type Verdict struct {
	Answer
	Write
	Reason string
}

// Write is the line that a reviewer should see for a value, and the ways in which the value is saved.
type Write struct {
	Pos model.Position
	// BySubresource is set if it is saved through the status subresource, and ByObject if with the whole object.
	BySubresource, ByObject bool
	// IsFallback is set if even the best line only gives a default, or runs on an error or a deletion.
	IsFallback bool
	// Version is that of the object written to, or "" if no CRD names it.
	Version string
}

// Use is a name that the controller writes or sets, and one place where it does.
type Use struct {
	Name string
	Pos  model.Position
}

// NamesOf returns the names of the uses.
func NamesOf(uses []Use) []string {
	var names []string
	for _, use := range uses {
		names = append(names, use.Name)
	}
	return names
}

// Analysis holds what is known of each kind. Its methods, and those of its kinds, take nil for "nothing was read".
type Analysis struct {
	// Kinds are in a fixed order.
	Kinds  []*Kind
	byName map[schema.GroupKind]*Kind
	// Doubt says why nothing can be ruled out for any kind.
	Doubt string
	// FieldDoubts say why a field of a struct may be written, wherever the struct lies.
	FieldDoubts map[FieldAt]string
	// Conversions say where a field is given its value by a conversion between versions.
	Conversions map[FieldAt]string
}

// FieldAt names a field of a Go struct.
type FieldAt struct {
	Pos  model.Position
	Name string
}

// NewAnalysis returns one that knows the kinds' types, and nothing of any controller.
func NewAnalysis(index *gotypes.Index) *Analysis {
	a := &Analysis{byName: map[schema.GroupKind]*Kind{}, FieldDoubts: map[FieldAt]string{}, Conversions: map[FieldAt]string{}}
	for _, t := range index.All() {
		k := a.byName[t.Kind.GroupKind()]
		if k == nil {
			k = &Kind{Name: t.Kind.Kind, Root: &Part{}, Converted: map[string]*Part{}, analysis: a}
			a.byName[t.Kind.GroupKind()] = k
			a.Kinds = append(a.Kinds, k)
		}
		k.Versions = append(k.Versions, t)
	}
	return a
}

// For returns what is known of a kind, or nil.
func (a *Analysis) For(kind schema.GroupKind) *Kind {
	if a == nil {
		return nil
	}
	return a.byName[kind]
}
