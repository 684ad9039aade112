// Package input is the first stage of a run. Load takes the paths that the user gave, or a folder to search, and returns
// a Project: the CRDs, what became of each document, the fixtures, and what the Go source says of each kind.
// The packages below this one do the reading, and this one joins what they find.
package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/flow"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/served"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/input/fixture"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Options says what to read.
type Options struct {
	source.Options
	// DiscoverIn lists folders in which to look for the project's own resources, nearest first. If there are any,
	// Paths are the usual places.
	DiscoverIn []string
	Fixtures   []string
	// GoTypes are the folders of API packages. With none, they are looked for if FindGo is set.
	GoTypes []string
	FindGo  bool
	// Packages are the folders of Go types to make CRDs of.
	Packages []string
	// ServersIn is the folder in which to look for an aggregated apiserver. With none, one is looked for around the Packages.
	ServersIn string
	// IsWholeAPI is set when the inputs are meant to hold a CRD for each kind.
	IsWholeAPI bool
}

// Project is all that was read. Nothing changes it once Load has returned.
type Project struct {
	*source.Inventory
	// Survey is nil unless discovery ran.
	Survey   *discovery.Survey
	Fixtures fixture.Set
	Go       *gotypes.Index
	// GoErrors are the Go files that were needed and do not parse.
	GoErrors []model.Skip
	// Controller is nil if there is too much source to read.
	Controller *controller.Analysis
	// RolesWithoutStatus holds, by resource, the role that keeps its controller from saving the status.
	RolesWithoutStatus map[string]model.Position
	// WithoutCRD are the types that have column markers, and a CRD nowhere in the repository.
	WithoutCRD []*gotypes.Type
	// InGo are the kinds that Go types declare, judged or not. It is set only for a run over the whole API.
	InGo []gotypes.Declared
	// Server is what the project serves from code, or nil.
	Server *aggregated.Server
	// Problems are the faults in files other than CRDs. The project is whole but for those files.
	Problems []error
	// folders are the paths that the run is about, and roots the repositories or Go projects around its CRDs.
	folders, roots []string
	lister         *listing.Lister
}

// loader holds what the steps of one Load share.
type loader struct {
	Options
	ctx   context.Context
	trees map[string]*gotypes.Tree
	// goTree is the one that the project's Go types are from.
	goTree  *gotypes.Tree
	recipes parallel.Memo[string, build.Recipes]
	// Discovery asks about the server before it is known which APIServices are the project's, and findServer asks after.
	services    parallel.Memo[string, []aggregated.APIService]
	servedFacts parallel.Memo[string, served.Facts]
}

// Load reads the project.
func Load(ctx context.Context, opts Options) (*Project, error) {
	opts.Lister = &listing.Lister{}
	l := &loader{Options: opts, ctx: ctx, trees: map[string]*gotypes.Tree{}}
	p := &Project{folders: slices.Concat(opts.Paths, opts.Packages, opts.DiscoverIn, opts.GoTypes), lister: opts.Lister}
	err := l.readDefinitions(p)
	if err != nil {
		return nil, err
	}
	if p.Fixtures, err = fixture.Load(ctx, l.Lister, opts.Fixtures); err != nil {
		p.Problems = append(p.Problems, err)
	}
	if p.Server, err = l.findServer(p); err != nil {
		return nil, err
	}
	if err := l.readGo(p); err != nil {
		return nil, err
	}
	p.roots = l.rootsOf(p.Definitions)
	l.noteGenerators(p)
	l.noteConversions(p)
	p.Controller = flow.Read(ctx, l.goTree, p.Go)
	p.GoErrors = l.goTree.Program().SyntaxErrors()
	p.RolesWithoutStatus = l.rolesWithoutStatus(p)
	return p, model.Interrupted(ctx)
}

// readDefinitions gives the project its inventory. Discovery looks further only where the nearer folder has no API.
func (l *loader) readDefinitions(p *Project) (err error) {
	if len(l.DiscoverIn) == 0 {
		p.Inventory, err = source.Load(l.ctx, l.Options.Options)
		return err
	}
	for _, dir := range l.DiscoverIn {
		if p.Survey, err = l.survey(dir, l.Paths); err != nil {
			return err
		}
		if p.Survey.HasAPI() {
			break
		}
	}
	p.Inventory, err = p.Survey.Load(l.ctx, l.Options.Options)
	return err
}

func (l *loader) survey(dir string, usualPlaces []string) (*discovery.Survey, error) {
	root := l.rootAround(dir)
	tree, err := l.scan(root)
	if err != nil {
		return nil, err
	}
	usual, err := source.Walk(l.ctx, l.Lister, usualPlaces, l.Excludes)
	if err != nil {
		return nil, err
	}
	server := l.serverEvidence(tree, dir, func(string) bool { return true }).Server()
	evidence := discovery.Evidence{Go: tree, Recipes: l.recipesOf(root), Usual: usual, Excludes: l.Excludes, Server: server}
	return discovery.NewSurvey(l.ctx, l.Lister.Own(l.ctx, dir), evidence)
}

// typesWithoutCRD returns the types with column markers whose CRD is nowhere in the repository, and not just outside the
// inputs. It returns none if a file that could not be read may hold any CRD.
func (l *loader) typesWithoutCRD(p *Project) []*gotypes.Type {
	lacking := slices.DeleteFunc(slices.Clone(p.Go.Unowned), func(t *gotypes.Type) bool {
		hasEntry := slices.ContainsFunc(p.Entries, func(e source.Entry) bool { return e.Declares.Kind == t.Kind.Kind })
		return hasEntry || p.Server.ServesKind(t.Kind.GroupKind())
	})
	if _, anyUnread := p.Unread(); anyUnread || len(lacking) == 0 {
		return nil
	}
	survey := p.Survey
	if survey == nil {
		var err error
		if survey, err = l.survey(cmp.Or(gotypes.Root(lacking[0].Pos.File), "."), nil); err != nil {
			return nil
		}
	}
	return slices.DeleteFunc(lacking, func(t *gotypes.Type) bool { return survey.Has(t.Kind.GroupKind()) })
}

func kindOf(d *crd.Definition) schema.GroupKind {
	return schema.GroupKind{Group: d.Group, Kind: d.Names.Kind}
}

// Skipped returns what was not read, as far as it may concern the selection.
func (p *Project) Skipped(selection Selection) []model.Skip {
	skips := slices.Concat(p.Skips(selection.Has), p.Fixtures.Skipped, p.GoErrors)
	if p.Controller == nil && len(p.Go.Types) > 0 {
		why := fmt.Errorf("more than %d MiB, so the controller was not read, and nothing is known of who fills the status",
			gotypes.MaxSource>>20)
		skips = append(skips, model.InputSkip("Go source", model.TooLarge, why))
	}
	return skips
}

// AllNotes returns the notes of every part.
func (p *Project) AllNotes() []model.Note { return slices.Concat(p.Notes, p.Fixtures.Notes) }
