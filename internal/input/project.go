// Package input is the first stage of a run: it reads the user's files into a Project.
package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/controller"
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/input/fixture"
	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Options says what to read.
type Options struct {
	source.Options
	// DiscoverIn lists folders in which to look for the project's own resources if Paths holds none, nearest first.
	DiscoverIn []string
	Fixtures   []string
	// GoTypes are the folders of API packages. With none, they are looked for if FindGo is set.
	GoTypes []string
	FindGo  bool
	// IsWholeAPI is set when the inputs are meant to hold a CRD for each kind.
	IsWholeAPI bool
}

// Project is all that was read. Nothing changes it once Load has returned.
type Project struct {
	*source.Inventory
	Fixtures fixture.Set
	Go       *gotypes.Index
	// Controller is nil if there is too much source to read.
	Controller *controller.Analysis
	// WithoutCRD are the types that have column markers, and a CRD nowhere in the repository.
	WithoutCRD []*gotypes.Type
	// Problems are the faults in files other than CRDs. The project is whole but for those files.
	Problems []error
}

// Load reads the project.
func Load(ctx context.Context, opts Options) (*Project, error) {
	opts.Lister = &listing.Lister{}
	golang := &goSource{ctx, opts.Lister, map[string]*gotypes.Tree{}}
	inventory, err := inventoryOf(ctx, opts, golang)
	if err != nil {
		return nil, err
	}
	p := &Project{Inventory: inventory}
	if p.Fixtures, err = fixture.Load(ctx, opts.Lister, opts.Fixtures); err != nil {
		p.Problems = append(p.Problems, err)
	}
	if p.Go, err = golang.load(inventory.Definitions, opts.GoTypes, opts.FindGo); err != nil {
		return nil, err
	}
	p.Controller = controller.Read(ctx, p.Go)
	if opts.IsWholeAPI {
		p.WithoutCRD = p.typesWithoutCRD(ctx, golang)
	}
	return p, model.Interrupted(ctx)
}

func inventoryOf(ctx context.Context, opts Options, golang *goSource) (*source.Inventory, error) {
	inventory, err := source.Load(ctx, opts.Options)
	for _, dir := range opts.DiscoverIn {
		if err != nil || inventory.HasAny() {
			break
		}
		var survey *discovery.Survey
		if survey, err = surveyOf(ctx, dir, opts.Excludes, golang); err == nil {
			inventory, err = survey.Load(ctx, opts.Options)
		}
	}
	return inventory, err
}

// Survey looks for the project's own resources in a folder.
func Survey(ctx context.Context, dir string) (*discovery.Survey, error) {
	return surveyOf(ctx, dir, nil, &goSource{ctx, &listing.Lister{}, map[string]*gotypes.Tree{}})
}

func surveyOf(ctx context.Context, dir string, excludes []listing.Exclude, golang *goSource) (*discovery.Survey, error) {
	declares, err := golang.declares(dir)
	if err != nil {
		return nil, err
	}
	return discovery.NewSurvey(ctx, golang.lister.Own(ctx, dir).Without(excludes), declares)
}

// Skipped returns what was not read, as far as it may concern the selection.
func (p *Project) Skipped(selection Selection) []model.Skip {
	skips := slices.Concat(p.Skips(selection.Has), p.Fixtures.Skipped)
	if p.Controller == nil && len(p.Go.Types) > 0 {
		why := fmt.Errorf("more than %d MiB, so the controller was not read, and unwritten-field and unset-condition did not run",
			gotypes.MaxSource>>20)
		skips = append(skips, model.InputSkip("Go source", model.TooLarge, why))
	}
	return skips
}

// AllNotes returns the notes of every part.
func (p *Project) AllNotes() []string { return slices.Concat(p.Notes, p.Fixtures.Notes, p.Go.Notes) }

func (p *Project) typesWithoutCRD(ctx context.Context, golang *goSource) []*gotypes.Type {
	lacking := slices.DeleteFunc(slices.Clone(p.Go.Unowned), func(t *gotypes.Type) bool {
		return slices.ContainsFunc(p.Entries, func(e source.Entry) bool { return e.Declares.Kind == t.Kind.Kind })
	})
	if _, anyUnread := p.Unread(); anyUnread || len(lacking) == 0 {
		return nil
	}
	survey, err := surveyOf(ctx, cmp.Or(gotypes.Root(lacking[0].Pos.File), "."), nil, golang)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(lacking, func(t *gotypes.Type) bool { return survey.Has(t.Kind.GroupKind()) })
}

// ShippedCopies returns the resources' CRDs from the plain files in a folder that were not read for the run.
func (p *Project) ShippedCopies(ctx context.Context, dir string, excludes []listing.Exclude, resources []string) ([]*crd.Definition, error) {
	survey, err := discovery.NewSurvey(ctx, new(listing.Lister).Own(ctx, dir).Without(excludes), func(schema.GroupKind) bool { return true })
	if err != nil {
		return nil, err
	}
	inventory, err := source.Load(ctx, source.Options{Paths: survey.PlainFilesOf(resources, p.Definitions)})
	if err != nil {
		return nil, err
	}
	return inventory.Definitions, nil
}
