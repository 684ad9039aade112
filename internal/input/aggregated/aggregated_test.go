package aggregated

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/served"
	"github.com/colvet/colvet/internal/model"
)

func TestSkipStaysUntilEachGroupIsTested(t *testing.T) {
	first, second := &gotypes.Package{}, &gotypes.Package{}
	sign := func(kind served.SignKind, file string, pkg *gotypes.Package) served.Sign {
		return served.Sign{Kind: kind, Pos: model.Position{File: file, Line: 1}, Package: pkg}
	}
	test := func(function string, reached ...*gotypes.Package) []gotypes.TestCall {
		call := gotypes.TestCall{Function: function, Pos: model.Position{File: "a_test.go"}, Reaches: map[*gotypes.Package]bool{}}
		for _, pkg := range reached {
			call.Reaches[pkg] = true
		}
		return []gotypes.TestCall{call}
	}
	groups := []served.Sign{sign(served.HasStorage, "store.go", nil), sign(served.MakesGroup, "first.go", first), sign(served.MakesGroup, "second.go", second)}
	builder := []served.Sign{sign(served.CallsBuilder, "main.go", first)}
	for name, c := range map[string]struct {
		signs []served.Sign
		tests []gotypes.TestCall
		file  string
	}{
		"no test":             {groups, nil, "first.go"},
		"one group of two":    {groups, test("CheckStorage", first), "second.go"},
		"both groups":         {groups, test("CheckStorage", first, second), "a_test.go"},
		"one table":           {groups, test("CheckTable", first, second), "first.go"},
		"a builder's table":   {builder, test("CheckTable"), "a_test.go"},
		"a check of the CRDs": {builder, test("Check", first), "main.go"},
	} {
		server := Evidence{Facts: served.Facts{Signs: c.signs}, Tests: c.tests}.Server()
		assert.Equal(t, c.file, server.Skip.Resource, name)
		assert.Equal(t, c.file == "a_test.go", server.IsTested, name)
	}
}

func TestNoEvidenceIsNoServer(t *testing.T) {
	server := Evidence{}.Server()
	assert.Nil(t, server)
	assert.False(t, server.ServesKind(schema.GroupKind{}))
}
