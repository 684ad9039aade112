package controller

import (
	"go/types"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// memo computes each key's value once. Code calls itself, so a key that is being computed has the zero value.
type memo[K comparable, V any] map[K]V

func (m memo[K, V]) get(key K, compute func() V) V {
	if known, ok := m[key]; ok {
		return known
	}
	var zero V
	m[key] = zero
	m[key] = compute()
	return m[key]
}

type memos struct {
	following                     map[site]bool
	inferred                      memo[types.Object, types.Type]
	foreignTypes                  memo[types.Object, foreignName]
	callees                       memo[site, []*function]
	callers                       memo[*function, []site]
	running                       memo[*function, bool]
	handled, instances            memo[*function, kinds]
	variableFlows, variableOwners memo[types.Object, reach]
	resultOwners                  memo[*function, reach]
	resolved                      memo[link, reach]
	given                         memo[*gotypes.Package, kinds]
	importers                     memo[*gotypes.Package, map[*gotypes.Package]bool]
}

func newMemos() memos {
	return memos{
		map[site]bool{},
		memo[types.Object, types.Type]{}, memo[types.Object, foreignName]{}, memo[site, []*function]{}, memo[*function, []site]{},
		memo[*function, bool]{}, memo[*function, kinds]{}, memo[*function, kinds]{}, memo[types.Object, reach]{}, memo[types.Object, reach]{},
		memo[*function, reach]{}, memo[link, reach]{}, memo[*gotypes.Package, kinds]{},
		memo[*gotypes.Package, map[*gotypes.Package]bool]{},
	}
}
