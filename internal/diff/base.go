package diff

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/gitbase"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/scratch"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// base is the other side of a diff: a commit, a copy of the whole project, or simply the old inputs.
type base struct {
	name string
	// A path under from has its counterpart under to.
	from, to string
	// isInput is set when to stands for the inputs themselves.
	isInput, isFile bool

	commit *gitbase.Commit
	temp   *scratch.Dir

	notes  []string
	config []diffs.ConfigChange
}

// findBase takes a name for a path if one exists, and else for a git ref.
func findBase(ctx context.Context, req *pipeline.Request, name string) (*base, error) {
	dir := "."
	if len(req.Inputs) > 0 && req.Inputs[0] != manifest.Stdin {
		dir = repo.RealPath(req.Inputs[0])
	}
	if !repo.Exists(name) {
		return baseInGit(ctx, dir, name)
	}
	if filepath.IsLocal(name) && !strings.HasPrefix(name, ".") && gitbase.IsRef(ctx, dir, name) {
		return nil, model.Inputf("--base %s is both a path and a git ref; write ./%[1]s or %[1]s~0", name)
	}
	return baseOnDisk(req, name), nil
}

func baseOnDisk(req *pipeline.Request, path string) *base {
	b := &base{name: path, from: req.Root, to: path}
	info, err := os.Stat(path)
	b.isFile = err == nil && !info.IsDir()
	b.isInput = b.isFile || !b.isCopyOfProject(req)
	if repo.RealPath(path) == repo.RealPath(b.from) {
		b.notes = []string{"the base is the project's own folder, so nothing can differ; for a commit, give a git ref such as HEAD"}
	}
	return b
}

// isCopyOfProject tells a folder that is laid out like the project from one that simply holds the old CRDs.
func (b *base) isCopyOfProject(req *pipeline.Request) bool {
	if len(b.existing(req.Inputs...)) > 0 {
		return true
	}
	if !req.Implicit {
		return false
	}
	ownConfig, _ := config.In(b.to)
	// With no inputs the project is searched, and so is the base.
	return ownConfig != "" || len(config.UsualInputs(b.to)) > 0 || len(req.Inputs) == 0
}

func baseInGit(ctx context.Context, dir, ref string) (*base, error) {
	commit, err := gitbase.MergeBase(ctx, dir, ref)
	if err != nil {
		return nil, err
	}
	temp, err := scratch.New()
	if err != nil {
		return nil, err
	}
	b := &base{
		name: fmt.Sprintf("%s (merge base %.10s)", ref, commit.ID), from: commit.Root, to: filepath.Join(temp.Path, "base"),
		commit: commit, temp: temp,
	}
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
	return rel, path != "" && path != manifest.Stdin && filepath.IsLocal(rel)
}

// counterpart returns the path in the base, or "" if it can have none.
func (b *base) counterpart(path string) string {
	if rel, ok := b.inside(path); ok {
		return filepath.Join(b.to, rel)
	}
	return ""
}

// existing returns the counterparts that the base has.
func (b *base) existing(paths ...string) []string {
	var found []string
	for _, path := range paths {
		if there := b.counterpart(path); there != "" && repo.Exists(there) {
			found = append(found, there)
		}
	}
	return found
}

// firstExisting is "" if the base has none of the paths.
func (b *base) firstExisting(paths ...string) string { return cmp.Or(b.existing(paths...)...) }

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

// tidy takes the temp folder out of a path or message from the base.
func (b *base) tidy(text string) string {
	if b.temp == nil {
		return text
	}
	return strings.ReplaceAll(text, b.to+string(filepath.Separator), "")
}

// tidyFillers names each write by the path that its file has in the head.
func (b *base) tidyFillers(t *table) {
	tidy := func(f *model.FilledBy) {
		if f.File != "" && !b.isInput {
			f.File = b.inHead(f.File)
		}
		f.Reason = b.tidy(f.Reason)
	}
	for i := range t.columns {
		tidy(&t.columns[i].filledBy)
	}
	for i := range t.Columns {
		tidy(&t.Columns[i].FilledBy)
	}
}

// comparison joins the two runs.
func (b *base) comparison(ctx context.Context, before, head *pipeline.Result) *comparison {
	always := func(string) bool { return true }
	c := &comparison{
		name: b.name, base: sideOfRun(before), head: sideOfRun(head), result: head, notes: b.notes, config: b.config, tidy: b.tidy,
		exceptions: newEntries(head.Expected.Exceptions, before.Expected.Exceptions), ranInBase: always, ranInHead: always,
		edits: editsSince(ctx, b),
	}
	for _, t := range c.base.tables {
		b.tidyFillers(t)
		if b.isInput && readsController(before.Report) != readsController(head.Report) {
			t.forgetFillers()
		}
	}
	for _, skip := range before.Report.Skipped {
		c.noteSkipOfBase(skip)
	}
	for _, problem := range before.Project.Problems {
		c.notes = append(c.notes, b.tidy("skipped in the base: "+problem.Error()))
	}
	if b.commit != nil && len(b.commit.Borrowed) > 0 {
		note := "not in git, so taken from the work tree for the base too: " + model.Some(b.commit.Borrowed, 3)
		c.notes = append(c.notes, note)
		c.verboseNotes = append(c.verboseNotes, note)
	}
	if b.commit != nil && len(b.commit.Lacking) > 0 {
		c.notes = append(c.notes, "not in git, so they look new; commit them to have them compared: "+model.Some(b.commit.Lacking, 3))
	}
	c.isUnreadInBase = b.unreadOnlyInBase(before.Project, head.Project)
	unchecked := b.stillThereUnchecked(c.base, head)
	for _, file := range unchecked {
		c.config = append(c.config, diffs.ConfigChange{Setting: "inputs", Detail: b.inHead(file) + " is no longer checked", Weakens: true})
	}
	c.isOutsideHead = func(resource, file string) bool {
		isBorrowed := b.commit != nil && slices.Contains(b.commit.Borrowed, filepath.ToSlash(repo.Relative(b.to, file)))
		mayStillExist := isBorrowed || slices.Contains(unchecked, file)
		isPassedOver := mayStillExist && !c.head.resources[resource]
		return isPassedOver || head.MayBeUnread(resource, file)
	}
	return c
}

// inHead returns the path that a file of the base has in the head.
func (b *base) inHead(path string) string {
	return repo.Relative(".", filepath.Join(b.from, repo.Relative(b.to, path)))
}

// unreadOnlyInBase passes over an input that the head cannot read either, since the head found its resources elsewhere.
func (b *base) unreadOnlyInBase(before, head *input.Project) func(resource string) bool {
	stillUnread, resources := map[string]bool{}, map[string]bool{}
	for _, e := range head.Entries {
		if b.commit != nil && e.Resource != "" && slices.Contains(b.commit.Lacking, filepath.ToSlash(repo.Relative(b.from, e.File))) {
			resources[e.Resource] = true
		}
		if e.Skip != nil {
			stillUnread[repo.Relative(".", e.File)] = true
		}
	}
	for _, e := range before.Entries {
		if e.Skip != nil && e.Skip.Cause != model.SwitchedOff && !stillUnread[b.inHead(e.File)] {
			resources[e.Resource] = true
		}
	}
	// An input that names no resource could hold any.
	return func(resource string) bool { return resources[resource] || resources[""] }
}

// stillThereUnchecked returns the base's files whose CRDs the head has too, but does not read since the config changed.
func (b *base) stillThereUnchecked(before side, head *pipeline.Result) []string {
	if b.isInput || len(b.config) == 0 {
		return nil
	}
	checked := map[string]bool{}
	for _, s := range head.Subjects {
		checked[s.Table.Resource] = true
	}
	var files []string
	for _, t := range before.tables {
		if checked[t.Resource] || head.MayBeUnread(t.Resource, t.File) || slices.Contains(files, t.File) {
			continue
		}
		declares := func(h detect.Head) bool { return h.Resource.String() == t.Resource }
		if file, err := yamlfile.Read(b.inHead(t.File)); err == nil && slices.ContainsFunc(detect.Heads(file.Text), declares) {
			files = append(files, t.File)
		}
	}
	return files
}
