package source

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
)

// Inputs is what is to be read.
type Inputs struct {
	// Files are manifests, and the files that renderers claim.
	Files []manifest.Input
	// Entries account for what is not read.
	Entries []Entry
	// Choice and Reader are set by discovery, which has read some files already.
	Choice *Choice
	Reader *manifest.Reader

	// indexes maps a file's real path to its place in Files.
	indexes    map[string]int
	passedOver []string
}

type walker struct {
	Inputs
	lister   *listing.Lister
	excludes []listing.Exclude
	// listed holds the real paths of the folders.
	listed map[string]bool
}

// Walk lists what the paths hold.
func Walk(ctx context.Context, lister *listing.Lister, paths []string, excludes []listing.Exclude) (*Inputs, error) {
	w := &walker{lister: cmp.Or(lister, &listing.Lister{}), excludes: excludes, listed: map[string]bool{}}
	for _, path := range paths {
		if err := w.named(ctx, path); err != nil {
			return nil, err
		}
	}
	return &w.Inputs, model.Interrupted(ctx)
}

func (w *walker) named(ctx context.Context, path string) error {
	if path == manifest.Stdin {
		w.Add(manifest.Input{File: listing.File{Path: path, Real: path}, Named: true})
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return model.FileError(path, err)
	}
	f := manifest.Input{File: listing.At(path), Named: true}
	switch exclude := listing.ExcludedBy(w.excludes, "", f.Path, info.IsDir()); {
	case exclude != nil && exclude.Contested:
		why := fmt.Errorf("it was named as an input, but the config excludes %s; to check it, replace the config's patterns with --exclude",
			exclude.Pattern)
		w.Entries = append(w.Entries, unreadable(f.Path, false, why))
	case exclude != nil:
		w.Entries = append(w.Entries, leftOut(f.Path, listing.Excluded))
	case info.IsDir():
		return w.folder(ctx, f)
	default:
		w.Add(f)
	}
	return nil
}

// Add adds a file, unless it is there by another path.
func (in *Inputs) Add(f manifest.Input) {
	if i, seen := in.indexes[f.Real]; seen {
		in.Files[i].Named = in.Files[i].Named || f.Named
		return
	}
	if in.indexes == nil {
		in.indexes = map[string]int{}
	}
	in.indexes[f.Real] = len(in.Files)
	in.Files = append(in.Files, f)
}

func (w *walker) folder(ctx context.Context, dir manifest.Input) error {
	w.listed[dir.Real] = true
	all := w.lister.Own(ctx, dir.Path).Without(w.excludes)
	var reserved []string
	for _, f := range all.Files {
		if renderer := rendererOf(f.Name()); renderer != nil {
			reserved = append(reserved, renderer.Reserved(f)...)
		}
	}
	isReserved := func(f listing.File) bool {
		return slices.ContainsFunc(reserved, func(dir string) bool { return strings.HasPrefix(f.Path, dir+string(filepath.Separator)) })
	}
	for _, f := range all.Files {
		if IsInputName(f.Name()) && !isReserved(f) {
			// To name the folder of a chart or a kustomization is to name that.
			rendersFolder := NeedsRendering(f.Name()) && f.Dir().Path == dir.Path
			w.Add(manifest.Input{File: f, Named: dir.Named && rendersFolder})
		}
	}
	for _, o := range all.Omitted {
		if o.Path == dir.Path && dir.Named {
			return o.Err
		}
		mayHoldCRD := o.IsDir || IsInputName(o.Name())
		if mayHoldCRD && !isReserved(o.File) {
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
		// Symlinks can lead in a circle.
	case isElsewhere && o.IsDir:
		return w.folder(ctx, manifest.Input{File: o.File})
	case isElsewhere:
		w.Add(manifest.Input{File: o.File})
	case o.Reason == listing.Unreadable:
		w.Entries = append(w.Entries, unreadable(o.Path, false, o.Err))
	case o.Reason == listing.Excluded:
		w.Entries = append(w.Entries, leftOut(o.Path, o.Reason))
	default:
		w.Entries = append(w.Entries, leftOut(o.Path, o.Reason))
		w.passedOver = append(w.passedOver, o.Path)
	}
	return nil
}

// Notes says what the walk passed over.
func (in *Inputs) Notes() []model.Note {
	if len(in.passedOver) == 0 {
		return nil
	}
	return []model.Note{model.Detail("not searched, as vendored, test data or ignored by git: " + model.Some(in.passedOver, 8))}
}
