// Package controller tells from a project's Go source what its controller puts in each kind's status. Every
// answer is yes, no or cannot tell, and whatever the reading does not understand counts towards cannot tell.
package controller

import (
	"context"
	"go/types"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/gotypes"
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

// Use is a name that the controller writes or sets, and one place where it does.
type Use struct {
	Name string
	Pos  model.Position
}

// Analysis holds what is known of each kind. Its methods, and those of its kinds, take nil for "nothing was read".
type Analysis struct {
	kinds map[schema.GroupKind]*Kind
	// all is in a fixed order.
	all    []*Kind
	fields *fieldWrites
	// mentions are the uses of each string that could end as a condition's type in some way that was not followed.
	mentions map[string][]site
	// imports holds every foreign import path of the code that was read.
	imports map[string]bool
	// storesStatus is set when the project's own code sends a status to the server.
	storesStatus bool
	// following guards the source, in which mentions are followed only when they are asked about.
	following sync.Mutex
}

// For returns what is known of a kind, or nil.
func (a *Analysis) For(kind schema.GroupKind) *Kind {
	if a == nil {
		return nil
	}
	return a.kinds[kind]
}

// Read analyses the code around the index's types. It returns nil if the source is past gotypes.MaxSource.
func Read(ctx context.Context, index *gotypes.Index) *Analysis {
	if index.Program.TooLarge {
		return nil
	}
	a := &Analysis{kinds: map[schema.GroupKind]*Kind{}, mentions: map[string][]site{}, imports: map[string]bool{}}
	for _, t := range index.All() {
		k := a.kinds[t.Kind.GroupKind()]
		if k == nil {
			k = &Kind{Name: t.Kind.Kind, analysis: a, mentioned: map[string]bool{}}
			a.kinds[t.Kind.GroupKind()], a.all = k, append(a.all, k)
		}
		k.versions = append(k.versions, t)
	}
	s := newSource(index.Program, a)
	if len(s.statusStructs) > 0 {
		s.check()
	}
	a.fields = newFieldWrites(s)
	conditions := &conditionSets{source: s, followed: map[types.Object]bool{}}
	s.walk(ctx, a.fields.visit, conditions.visit)
	a.fields.finish()
	conditions.finish()
	return a
}
