package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
)

// example is a kind, with the paths that its authors show: all of them, and those in plain output.
type example struct {
	rank.Kind
	Shown, Plain map[string]bool
}

// repository holds the kinds of one project that have columns of their own.
type repository []example

func readAll(list, checkouts string) ([]repository, error) {
	text, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	var all []repository
	_, rows, _ := strings.Cut(string(text), "\n")
	for row := range strings.Lines(rows) {
		name, commit, _ := strings.Cut(strings.TrimSpace(row), "\t")
		dir := filepath.Join(checkouts, name)
		head, _ := repo.Git(context.Background(), dir, "rev-parse", "HEAD").Output()
		if strings.TrimSpace(string(head)) != commit {
			return nil, fmt.Errorf("%s is not a checkout of %s at %s", dir, name, commit)
		}
		kinds, err := read(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if len(kinds) == 0 {
			return nil, fmt.Errorf("%s has no CRD with columns; take it out of %s", name, list)
		}
		log.Printf("%s: %s", name, model.Count(len(kinds), "kind"))
		all = append(all, kinds)
	}
	return all, nil
}

// read runs a bare check in a folder.
func read(dir string) (repository, error) {
	back := repo.Absolute(".")
	if err := os.Chdir(dir); err != nil {
		return nil, err
	}
	defer func() { _ = os.Chdir(back) }()
	request, err := pipeline.Resolve(pipeline.Options{})
	if err != nil {
		return nil, err
	}
	result, err := pipeline.Run(context.Background(), request)
	if err != nil {
		return nil, err
	}
	// The markers name condition types, which would give the answer away.
	for _, t := range result.Project.Go.All() {
		t.Markers = nil
	}
	var kinds repository
	for _, s := range result.Subjects {
		if s.Version == nil || s.Original != nil || s.Version.Name != s.Version.Definition.Storage {
			continue
		}
		if e := exampleOf(s); len(e.Plain) > 0 {
			kinds = append(kinds, e)
		}
	}
	return kinds, nil
}

// exampleOf leaves out Age, and the columns that are broken or that a framework adds.
func exampleOf(s *rules.Subject) example {
	e := example{Shown: map[string]bool{}, Plain: map[string]bool{}}
	for i, c := range s.Version.Columns {
		if c.Path.IsCreationTime() || c.Injected || s.FilledBy(i).Who == model.ByNobody {
			continue
		}
		e.Shown[c.Path.Canonical()] = true
		if !c.Wide() {
			e.Plain[c.Path.Canonical()] = true
		}
	}
	evidence := filler.Evidence{Version: s.Version.WithColumns(nil), Go: s.Go, Controller: s.Controller, RoleWithoutStatus: s.RoleWithoutStatus}
	e.Kind = suggest.Describe(suggest.Input{Evidence: evidence})
	return e
}
