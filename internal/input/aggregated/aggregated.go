// Package aggregated says what a check can and cannot know of the apiserver that a project has. The facts in its Go source and
// its APIServices go in as Evidence. Evidence.Server gives the resources that the source names, and one skip for the rest.
package aggregated

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/served"
	"github.com/colvet/colvet/internal/model"
)

// Server is all that a project serves from code. It may serve more than Resources and Groups hold.
type Server struct {
	Resources []served.Resource
	Groups    []string
	kinds     []schema.GroupKind
	// Skip says that the tables are not known, and what to do. With IsTested, it says which test judges them.
	Skip     model.Skip
	IsTested bool
}

// Evidence is what shows a server.
type Evidence struct {
	served.Facts
	Services []APIService
	// Tests are the calls of colvettest.
	Tests []gotypes.TestCall
}

// TestPackage is the import path of colvettest.
const TestPackage = "github.com/colvet/colvet/colvettest"

// Server returns nil if nothing shows one.
func (e Evidence) Server() *Server {
	if len(e.Signs)+len(e.Services) == 0 {
		return nil
	}
	s := &Server{Resources: e.Resources, Groups: e.groups(), kinds: e.Kinds}
	what := cmp.Or(model.Some(s.Groups, 3), "an API")
	if len(e.Signs) == 0 {
		s.Skip = skipAt(e.Services[0].Pos, onlyAPIService, what)
		return s
	}
	signs := e.strongestSigns()
	for _, sign := range signs {
		if _, isTested := e.testOf(sign); !isTested {
			s.Skip = skipAt(sign.Pos, addTest, what, callFor(sign))
			return s
		}
	}
	test, _ := e.testOf(signs[0])
	s.Skip = skipAt(test.Pos, runTest, what)
	s.IsTested = true
	return s
}

// The reasons of the skip.
const (
	onlyAPIService = "an APIService serves %s, and no storage for it was found in Go; " +
		"check its tables on a running server, with --plane cluster"
	addTest = "this repository serves %s from Go, and only running it shows all the tables; " +
		"add a test that calls %s, as colvet's docs/guides/aggregated.md shows"
	runTest = "this repository serves %s from Go, so colvet check has no table to read; " +
		"run go test instead, which checks them in this call"
)

// strongestSigns returns those of the most telling kind. The others are the storages of the same server.
func (e Evidence) strongestSigns() []served.Sign {
	strongest := slices.MinFunc(e.Signs, func(a, b served.Sign) int { return cmp.Compare(a.Kind, b.Kind) })
	return slices.DeleteFunc(slices.Clone(e.Signs), func(sign served.Sign) bool { return sign.Kind != strongest.Kind })
}

func skipAt(at model.Position, format string, args ...any) model.Skip {
	return model.Skip{Kind: model.SkippedInput, Cause: model.ServedByCode, Resource: at.File, Reason: at.Where() + ": " + fmt.Sprintf(format, args...)}
}

func callFor(sign served.Sign) string {
	if sign.Kind == served.CallsBuilder {
		return "colvettest.CheckTable for each resource"
	}
	return "colvettest.CheckStorage with the server's API groups"
}

// testOf returns the call that judges what a sign shows. Where the repository makes its own groups, the test must import them.
func (e Evidence) testOf(sign served.Sign) (gotypes.TestCall, bool) {
	for _, call := range e.Tests {
		isEnough := call.Function == "CheckStorage" || call.Function == "CheckTable"
		if sign.Kind == served.MakesGroup {
			isEnough = call.Function == "CheckStorage" && call.Reaches[sign.Package]
		}
		if isEnough {
			return call, true
		}
	}
	return gotypes.TestCall{}, false
}

func (e Evidence) groups() []string {
	var groups []string
	for _, sign := range e.Signs {
		groups = append(groups, sign.Group)
	}
	for _, r := range e.Resources {
		groups = append(groups, r.Group)
	}
	for _, service := range e.Services {
		groups = append(groups, service.Group)
	}
	slices.Sort(groups)
	return slices.DeleteFunc(slices.Compact(groups), func(group string) bool { return group == "" })
}

// Serves reports whether the server is known to serve the group. A nil one serves none.
func (s *Server) Serves(group string) bool { return s != nil && slices.Contains(s.Groups, group) }

// ServesKind reports whether the kind, or its group, is known to be served, so that its Go type is no CRD's.
func (s *Server) ServesKind(kind schema.GroupKind) bool {
	return s.Serves(kind.Group) || s.HasStorageFor(kind)
}

// HasStorageFor reports whether the source has a storage for the kind.
func (s *Server) HasStorageFor(kind schema.GroupKind) bool {
	return s != nil && slices.Contains(s.kinds, kind)
}
