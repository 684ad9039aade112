package diff

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/gitbase"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/scratch"
)

// base is the other side of a diff: a commit, a copy of the whole project, or simply the old inputs.
type base struct {
	name string
	// A path under from has its counterpart under to.
	from, to string
	// isInput is set when to stands for the inputs themselves.
	isInput bool

	commit *gitbase.Commit
	temp   *scratch.Dir
}

func findBase(ctx context.Context, req *pipeline.Request, name string) (*base, error) {
	dir := "."
	if len(req.Inputs) > 0 && req.Inputs[0] != source.Stdin {
		dir = repo.RealPath(req.Inputs[0])
	}
	if repo.Exists(name) {
		if filepath.IsLocal(name) && !strings.HasPrefix(name, ".") && gitbase.IsRef(ctx, dir, name) {
			return nil, model.Inputf("--base %s is both a path and a git ref; write ./%[1]s or %[1]s~0", name)
		}
		b := &base{name: name, from: req.Root, to: name}
		b.isInput = !req.Implicit && !slices.ContainsFunc(req.Inputs, func(input string) bool { return len(b.existing(input)) > 0 })
		if req.Implicit {
			found, _ := config.In(name)
			b.isInput = found == "" && len(b.existing(req.Inputs...)) == 0
		}
		return b, nil
	}
	commit, err := gitbase.MergeBase(ctx, dir, name)
	if err != nil {
		return nil, err
	}
	temp, err := scratch.New()
	if err != nil {
		return nil, err
	}
	b := &base{name: fmt.Sprintf("%s (merge base %.10s)", name, commit.ID), from: commit.Root, to: filepath.Join(temp.Path, "base"), commit: commit, temp: temp}
	if err := os.Mkdir(b.to, 0o700); err != nil {
		b.close()
		return nil, model.NoVerdictf("%w", err)
	}
	return b, nil
}

func (b *base) close() {
	if b.temp != nil {
		b.temp.Remove()
	}
}

// inside returns a path from the project's root, or false if it lies outside.
func (b *base) inside(path string) (string, bool) {
	rel := repo.Relative(repo.RealPath(b.from), repo.RealPath(strings.TrimSuffix(path, "...")))
	return rel, path != "" && path != source.Stdin && filepath.IsLocal(rel)
}

// counterpart returns the path in the base, or "" if it can have none.
func (b *base) counterpart(path string) string {
	if rel, ok := b.inside(path); ok {
		return filepath.Join(b.to, rel)
	}
	return ""
}

func (b *base) existing(paths ...string) []string {
	var found []string
	for _, path := range paths {
		if there := b.counterpart(path); there != "" && repo.Exists(there) {
			found = append(found, there)
		}
	}
	return found
}

// support maps the files that a run reads beside its inputs. Those outside the project serve both sides.
func (b *base) support(paths []string) []string {
	found := b.existing(paths...)
	for _, path := range paths {
		if _, ok := b.inside(path); !ok || b.isInput {
			found = append(found, path)
		}
	}
	return found
}

func (b *base) export(ctx context.Context, paths ...string) error {
	var wanted []string
	for _, path := range paths {
		if rel, ok := b.inside(path); ok {
			wanted = append(wanted, filepath.ToSlash(rel))
		}
	}
	if b.commit == nil || len(wanted) == 0 {
		return nil
	}
	return b.commit.Export(ctx, b.to, wanted)
}

// request returns the head's request turned to the base. Rule levels stay the head's, so that both sides
// are judged alike.
func (b *base) request(ctx context.Context, head *pipeline.Request, goTypes []string) (*pipeline.Request, error) {
	inputs, err := b.inputs(ctx, head)
	if err == nil {
		err = b.export(ctx, slices.Concat(inputs, head.Fixtures, head.Exceptions, head.HelmValues, goTypes, []string{head.Snapshots})...)
	}
	if err != nil {
		return nil, err
	}
	req := *head
	req.Stdin, req.Patterns = nil, nil
	req.Inputs, req.GoTypes = b.existing(inputs...), b.existing(goTypes...)
	req.Fixtures, req.HelmValues = b.support(head.Fixtures), b.support(head.HelmValues)
	// Unless the base has exceptions of its own, nothing shows that an entry is old.
	req.Exceptions, req.Snapshots = b.existing(head.Exceptions...), cmp.Or(b.existing(head.Snapshots)...)
	if b.isInput {
		req.Inputs = []string{b.to}
	}
	for _, e := range head.Patterns {
		req.Patterns = append(req.Patterns, source.Exclude{Pattern: e.Pattern, Dir: cmp.Or(b.counterpart(e.Dir), e.Dir)})
	}
	return &req, nil
}

// inputs returns the base's own inputs if it has a config, since the change may have moved them. They are
// spelt as paths of the head.
func (b *base) inputs(ctx context.Context, head *pipeline.Request) ([]string, error) {
	if b.commit != nil {
		for _, input := range head.Inputs {
			if _, ok := b.inside(input); !ok {
				return nil, model.Inputf("%s is not in the repository at %s, so a git ref cannot be its base; give --base a folder", input, b.from)
			}
		}
	}
	if !head.Implicit || head.ConfigPath == "" {
		return head.Inputs, nil
	}
	if err := b.export(ctx, head.ConfigPath); err != nil {
		return nil, err
	}
	old, err := config.Load(cmp.Or(b.existing(head.ConfigPath)...), rules.IDs())
	if err != nil || len(old.Inputs) == 0 {
		return head.Inputs, nil //nolint:nilerr // the change may be what mends the config
	}
	var inputs []string
	for _, input := range old.Inputs {
		inputs = append(inputs, filepath.Join(b.from, repo.Relative(b.to, input)))
	}
	return inputs, nil
}

// tidy takes the temp folder out of a path or message from the base.
func (b *base) tidy(text string) string {
	if b.temp == nil {
		return text
	}
	return strings.ReplaceAll(text, b.to+string(filepath.Separator), "")
}
