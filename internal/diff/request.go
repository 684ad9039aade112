package diff

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/gitbase"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
)

// request returns the request for the base. That is read with its own config, and judged with the head's levels,
// so that both sides are judged alike.
func (b *base) request(ctx context.Context, head *pipeline.Request, project *input.Project) (*pipeline.Request, error) {
	for _, path := range slices.Concat(head.Inputs, head.Packages) {
		if _, ok := b.inside(path); !ok && b.commit != nil {
			return nil, model.Inputf("%s is not in the repository at %s, so a git ref cannot be its base; give --base a folder", path, b.from)
		}
	}
	old, err := b.ownConfig(ctx, head)
	if err != nil {
		return nil, err
	}
	b.config = configChanges(old, head.ConfigFile)
	req := head.WithConfig(old)
	findsInputs := req.Implicit && len(old.Inputs) == 0 && !b.isInput
	if err := b.export(ctx, req, project, findsInputs); err != nil {
		return nil, err
	}
	req.Stdin = nil
	req.Inputs = b.existing(req.Inputs...)
	req.Packages = b.existing(req.Packages...)
	req.GoTypes = b.existing(req.GoTypes...)
	req.DiscoverIn = b.existing(req.DiscoverIn...)
	if findsInputs {
		req.Inputs = config.UsualInputs(b.counterpart(req.Root))
	}
	req.Root = b.firstExisting(head.Root)
	if b.isInput {
		req.Inputs = []string{b.to}
		req.Packages = nil
		req.DiscoverIn = nil
		req.Root = ""
	}
	req.Fixtures = b.support(req.Fixtures)
	req.HelmValues = b.support(req.HelmValues)
	// Unless the base has exceptions of its own, nothing shows that an entry is old.
	req.Exceptions = b.existing(req.Exceptions...)
	req.Snapshots = b.firstExisting(req.Snapshots)
	for i, e := range req.Patterns {
		req.Patterns[i].Dir = cmp.Or(b.counterpart(e.Dir), e.Dir)
	}
	return req, nil
}

// ownConfig returns the base's config, with its paths spelt as in the head.
func (b *base) ownConfig(ctx context.Context, head *pipeline.Request) (*config.Config, error) {
	_, isInProject := b.inside(head.ConfigPath)
	servesBothSides := head.ConfigPath != "" && !isInProject
	if b.isInput || servesBothSides {
		return head.ConfigFile, nil
	}
	places := []string{head.ConfigPath}
	if head.Config == "" {
		for _, dir := range repo.Upward(".") {
			places = append(places, filepath.Join(dir, config.Name), filepath.Join(dir, config.OtherName))
		}
	}
	if b.commit != nil {
		if err := b.commit.Export(ctx, b.to, gitbase.Wanted{Paths: b.fromRoot(places)}); err != nil {
			return nil, err
		}
	}
	path := b.firstExisting(places...)
	old, err := config.Load(path, rules.IDs())
	if err != nil {
		b.notes = append(b.notes, b.tidy("the base is read with the current config, since its own cannot be: "+err.Error()))
		return head.ConfigFile, nil //nolint:nilerr // the change may be what mends it
	}
	return old.Moved(func(path string) string {
		if filepath.IsAbs(path) && !repo.Holds(filepath.Dir(repo.Absolute(b.to)), path) {
			return path
		}
		return b.inHead(path)
	}), nil
}

// export checks out what the run on the base may read.
func (b *base) export(ctx context.Context, req *pipeline.Request, head *input.Project, findsInputs bool) error {
	if b.commit == nil {
		return nil
	}
	paths := slices.Concat(req.Inputs, req.Packages, req.Fixtures, req.Exceptions, req.HelmValues, req.GoTypes, []string{req.Snapshots})
	if findsInputs {
		for _, place := range config.UsualPlaces {
			dir, _, _ := strings.Cut(place, "/*")
			paths = append(paths, filepath.Join(req.Root, dir))
		}
	}
	// A kind with markers and no CRD is looked for in the whole repository.
	wasHeadSearched := head.Searched != "" || len(head.Go.Unowned) > 0 || head.Server != nil
	isSearched := findsInputs || wasHeadSearched
	wanted := gitbase.Wanted{Paths: b.fromRoot(paths), Manifests: isSearched, Go: isSearched || len(head.Go.Types) > 0}
	return b.commit.Export(ctx, b.to, wanted)
}

// fromRoot spells paths as git does, leaving out those outside the repository.
func (b *base) fromRoot(paths []string) []string {
	var inside []string
	for _, path := range paths {
		if rel, ok := b.inside(path); ok {
			inside = append(inside, filepath.ToSlash(rel))
		}
	}
	return inside
}
