// Package controller tells from a project's Go source who fills each part of a kind's status. It makes one index of
// the writes and of the kinds that each reaches. Whatever it does not understand counts towards "cannot tell".
package controller

import (
	"context"
	"sync"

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

// Verdict is an answer with its evidence: the line of the write for Yes, and the reason for CannotTell.
type Verdict struct {
	Answer
	Pos    model.Position
	Reason string
}

// Use is a name that the controller writes or sets, and one place where it does.
type Use struct {
	Name string
	Pos  model.Position
}

// Analysis holds what is known of each kind. Its methods, and those of its kinds, take nil for "nothing was read".
type Analysis struct {
	kinds map[schema.GroupKind]*Kind
	// all is in a fixed order.
	all []*Kind
	// asking guards the code, in which some values are followed only when they are asked about.
	asking sync.Mutex
	code   *code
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
	a := &Analysis{kinds: map[schema.GroupKind]*Kind{}}
	for _, t := range index.All() {
		k := a.kinds[t.Kind.GroupKind()]
		if k == nil {
			k = &Kind{Name: t.Kind.Kind, record: newRecord(a)}
			a.kinds[t.Kind.GroupKind()] = k
			a.all = append(a.all, k)
		}
		k.versions = append(k.versions, t)
	}
	a.code = readCode(index.Program, a.all)
	for _, add := range []func(site){a.code.indexCalls, a.code.indexFields, a.code.indexPatches, a.code.indexConditions} {
		for at := range a.code.nodes() {
			if ctx.Err() != nil {
				break
			}
			add(at)
		}
	}
	a.code.indexACK()
	return a
}
