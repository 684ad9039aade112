package server

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/colvet/colvet/fixtures"
	"github.com/colvet/colvet/internal/input/fixture"
	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// rangeAnnotation limits a bundled fixture to some releases.
const rangeAnnotation = "colvet/kubernetes"

// builtInNames are the resources that some supported release has built in.
var builtInNames = sync.OnceValue(func() []string {
	names, _ := fs.Glob(fixtures.Files, "*.yaml")
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".yaml")
	}
	return names
})

// IsBuiltIn holds for the whole core group too, which no CRD or extension can join.
func IsBuiltIn(resource string) bool {
	return !strings.Contains(resource, ".") || slices.Contains(builtInNames(), resource)
}

// bundledFixtures returns those of a resource's documents that suit the release.
func bundledFixtures(r model.Resource, kubernetes string) ([]fixture.Object, error) {
	name := r.String() + ".yaml"
	data, err := fixtures.Files.ReadFile(name)
	if err != nil {
		return nil, nil //nolint:nilerr // missing-fixture reports it
	}
	return fixturesFor(yamlfile.New("fixtures/"+name, data), r, kubernetes)
}

func fixturesFor(file *yamlfile.File, r model.Resource, kubernetes string) ([]fixture.Object, error) {
	var all fixture.Set
	err := all.Add(context.Background(), file)
	var chosen []fixture.Object
	for _, f := range all.Objects {
		releases, err := release.ParseRange(f.GetAnnotations()[rangeAnnotation])
		if err != nil {
			return nil, f.At("metadata.annotations").Errorf("%w", err)
		}
		isServed := releases.Contains(kubernetes) && slices.Contains(r.Versions, f.GroupVersionKind().Version)
		// Documents of one name are alternatives, and the first that suits is taken.
		isTaken := slices.ContainsFunc(chosen, func(c fixture.Object) bool { return c.GetName() == f.GetName() })
		if isServed && !isTaken {
			chosen = append(chosen, f)
		}
	}
	return chosen, err
}

// oldestBuiltIns is the oldest release that the bundled fixtures cover.
const oldestBuiltIns = "1.30"

func supportsBuiltIns(kubernetes string) bool {
	older, _ := release.ParseRange("<" + oldestBuiltIns)
	return !older.Contains(kubernetes)
}
