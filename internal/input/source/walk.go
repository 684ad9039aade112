package source

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Input is a file, a chart or a kustomization file.
type Input struct {
	listing.File
	// Named is set when the user named it. What goes wrong with it is then a refusal, not a skip.
	Named bool
}

// Inputs is what is to be read.
type Inputs struct {
	Files, Charts, Kustomizations []Input
	// Entries account for what is not.
	Entries []Entry
	// Wants is set by discovery, to take only some resources from a file or a chart.
	Wants      func(file string, r model.Resource) bool
	passedOver []string
}

type walker struct {
	Inputs
	lister   *listing.Lister
	excludes []listing.Exclude
	// indexes maps a file's real path to its place in Files, and listed holds those of the folders.
	indexes map[string]int
	listed  map[string]bool
}

// Walk sorts what the paths hold into files, charts and kustomizations.
func Walk(ctx context.Context, lister *listing.Lister, paths []string, excludes []listing.Exclude) (*Inputs, error) {
	w := &walker{lister: cmp.Or(lister, &listing.Lister{}), excludes: excludes, indexes: map[string]int{}, listed: map[string]bool{}}
	for _, path := range paths {
		if err := w.named(ctx, path); err != nil {
			return nil, err
		}
	}
	return &w.Inputs, model.Interrupted(ctx)
}

func (w *walker) named(ctx context.Context, path string) error {
	if path == manifest.Stdin {
		w.add(Input{File: listing.File{Path: path, Real: path}, Named: true})
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return model.FileError(path, err)
	}
	f := Input{File: listing.At(path), Named: true}
	switch exclude := listing.ExcludedBy(w.excludes, "", f.Path, info.IsDir()); {
	case exclude != nil && exclude.Contested:
		why := fmt.Errorf("it was named as an input, but the config excludes %s; to check it, replace the config's patterns with --exclude",
			exclude.Pattern)
		w.Entries = append(w.Entries, Input{File: f.File}.unreadable(why))
	case exclude != nil:
		w.Entries = append(w.Entries, leftOut(f.Path, listing.Excluded))
	case info.IsDir():
		return w.folder(ctx, f)
	default:
		w.add(f)
	}
	return nil
}

func (w *walker) add(f Input) {
	switch i, seen := w.indexes[f.Real]; {
	case f.Name() == helm.ChartFile:
		f.File = f.Dir()
		w.Charts = WithInput(w.Charts, f)
	case helm.IsArchive(f.Name()):
		w.Charts = WithInput(w.Charts, f)
	case kustomize.IsKustomization(f.Name()):
		w.Kustomizations = WithInput(w.Kustomizations, f)
	case seen:
		w.Files[i].Named = w.Files[i].Named || f.Named
	default:
		w.indexes[f.Real] = len(w.Files)
		w.Files = append(w.Files, f)
	}
}

// WithInput returns the list with the input in it once.
func WithInput(inputs []Input, f Input) []Input {
	i := slices.IndexFunc(inputs, func(other Input) bool { return other.Real == f.Real })
	if i < 0 {
		return append(inputs, f)
	}
	inputs[i].Named = inputs[i].Named || f.Named
	return inputs
}

func (w *walker) folder(ctx context.Context, dir Input) error {
	w.listed[dir.Real] = true
	all := w.lister.Own(ctx, dir.Path).Without(w.excludes)
	// Only helm can read a chart's templates and subcharts.
	var forHelm []string
	for _, f := range all.Files {
		if f.Name() == helm.ChartFile {
			forHelm = append(forHelm, filepath.Join(f.Dir().Path, "templates"), filepath.Join(f.Dir().Path, "charts"))
		}
	}
	isForHelm := func(f listing.File) bool {
		return slices.ContainsFunc(forHelm, func(dir string) bool { return strings.HasPrefix(f.Path, dir+string(filepath.Separator)) })
	}
	for _, f := range all.Files {
		if IsInputName(f.Name()) && !isForHelm(f) {
			w.add(Input{File: f, Named: dir.Named && NeedsRendering(f.Name()) && f.Dir().Path == dir.Path})
		}
	}
	for _, o := range all.Omitted {
		if o.Path == dir.Path && dir.Named {
			return o.Err
		}
		if (o.IsDir || IsInputName(o.Name())) && !isForHelm(o.File) {
			if err := w.omitted(ctx, o); err != nil {
				return err
			}
		}
	}
	return nil
}

// omitted enters other repositories, since the user named a folder that holds them.
func (w *walker) omitted(ctx context.Context, o listing.Omitted) error {
	switch isElsewhere := o.Reason == listing.OtherRepository || o.Reason == listing.Outside; {
	case isElsewhere && o.IsDir && w.listed[o.Real]:
	case isElsewhere && o.IsDir:
		return w.folder(ctx, Input{File: o.File})
	case isElsewhere:
		w.add(Input{File: o.File})
	case o.Reason == listing.Unreadable:
		w.Entries = append(w.Entries, Input{File: o.File}.unreadable(o.Err))
	case o.Reason == listing.Excluded:
		w.Entries = append(w.Entries, leftOut(o.Path, o.Reason))
	default:
		w.Entries = append(w.Entries, leftOut(o.Path, o.Reason))
		w.passedOver = append(w.passedOver, o.Path)
	}
	return nil
}

// Notes says what the walk passed over.
func (in *Inputs) Notes() []string {
	if len(in.passedOver) == 0 {
		return nil
	}
	return []string{"passed over as vendored, test data or git-ignored: " + model.Some(in.passedOver, 8)}
}

// Clone returns a copy that can be added to.
func (in *Inputs) Clone() *Inputs {
	return &Inputs{
		Files: slices.Clone(in.Files), Charts: slices.Clone(in.Charts), Kustomizations: slices.Clone(in.Kustomizations),
		Entries: slices.Clone(in.Entries), passedOver: in.passedOver,
	}
}

// Has reports whether the file is one of the inputs, or lies in one of the charts.
func (in *Inputs) Has(file string) bool {
	return slices.ContainsFunc(slices.Concat(in.Files, in.Kustomizations), func(f Input) bool { return f.Path == file }) ||
		slices.ContainsFunc(in.Charts, func(f Input) bool { return repo.Holds(f.Path, file) })
}
