package discovery

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// candidate is a document that may declare a resource.
type candidate struct {
	detect.Head
	*candidateFile
	// isCopied is set if a recipe copies it from another file, and isCopySource if one copies it to a shipped file.
	isCopied, isCopySource bool
	// left says why it was not chosen.
	left string
}

// candidateFile is what the documents of one file share.
type candidateFile struct {
	manifestFile
	// name is its path from the root.
	name string
	role repo.Role
	// isOutput is set in a folder that the project has controller-gen write, and isPatch in one of patches.
	isOutput, isPatch bool
	// isInstalled is set if a recipe has kubectl apply it.
	isInstalled bool
	// chart is the outermost chart that holds it.
	chart *listing.File
	// isTemplate is set with template actions, isRendered for what helm printed, and isBundle with several documents of any kind.
	isTemplate, isRendered, isBundle bool
}

func (c *candidate) kind() schema.GroupKind {
	return schema.GroupKind{Group: c.Resource.Group, Kind: c.Resource.Kind}
}

// anyIsOutput reports whether one of the documents is in a folder that the project has controller-gen write.
func anyIsOutput(documents []*candidate) bool {
	return slices.ContainsFunc(documents, func(c *candidate) bool { return c.isOutput })
}

func (f *candidateFile) dir() string { return filepath.Dir(f.Path) }

func (f *candidateFile) folderWords() spell.Words { return spell.WordsOf(filepath.Dir(f.name)) }

// isShipped holds for the product's files other than patches, and for an example that a recipe installs.
func (f *candidateFile) isShipped() bool {
	if f.role == repo.Example {
		return f.isInstalled
	}
	return f.role == repo.Product && !f.isPatch
}

func (f *candidateFile) inChart() string {
	return filepath.ToSlash(repo.Relative(f.chart.Path, f.Path))
}

// isDependency holds in a subchart, unless that is there just for the CRDs.
func (f *candidateFile) isDependency() bool {
	if f.chart == nil {
		return false
	}
	subchart, isSub := strings.CutPrefix(f.inChart(), "charts/")
	name, _, _ := strings.Cut(subchart, "/")
	return isSub && !spell.WordsOf(name).Has("crd crds")
}

// mayBeIgnored holds where only helm can tell whether the file is a part of its chart.
func (f *candidateFile) mayBeIgnored() bool {
	ignore, _ := os.ReadFile(filepath.Join(f.chart.Path, helm.IgnoreFile))
	return strings.HasPrefix(f.inChart(), "crds/") && helm.MayIgnore(string(ignore), f.inChart())
}

func (s *Survey) candidatesIn(ctx context.Context, f manifestFile) []*candidate {
	file, err := yamlfile.Read(f.Path)
	if err != nil && !detect.StartsLikeCRD(f.Path) {
		return nil
	}
	if err == nil && !detect.MayDeclare(file.Text) {
		return nil
	}
	shared := s.place(f)
	heads := []detect.Head{{Line: 1, Whole: true}}
	if err == nil {
		shared.isTemplate = detect.HasAction(file.Text)
		shared.isRendered = helm.IsOutput(file.Text)
		shared.isBundle = bytes.Count(file.Text, []byte("\nkind:")) > 1
		heads = s.headsOf(ctx, file, shared)
	}
	var all []*candidate
	for _, h := range heads {
		h.Whole = h.Whole && !s.patches[f.Real]
		all = append(all, &candidate{Head: h, candidateFile: shared})
	}
	return all
}

// place returns what a file's path tells of it.
func (s *Survey) place(f manifestFile) *candidateFile {
	placed := &candidateFile{manifestFile: f, name: repo.Relative(s.root, f.Path), role: s.roleOf(f.File)}
	placed.isPatch = placed.folderWords().Has("patch patches override overrides featuregated")
	placed.isOutput = !placed.isPatch && len(build.Writing(s.Generations, f.Path)) > 0
	placed.isInstalled = s.Installs(f.Path)
	if repo.IsPastRelease(placed.name) {
		placed.role = max(placed.role, repo.PastRelease)
	}
	if i := slices.IndexFunc(s.charts, func(chart listing.File) bool { return repo.Holds(chart.Path, f.Path) }); i >= 0 {
		placed.chart = &s.charts[i]
	}
	return placed
}

// isUnclear holds where the first lines give no name, or no kind for a whole CRD.
func isUnclear(h detect.Head) bool {
	lacksKind := h.Whole && h.Resource.Kind == ""
	return h.Resource.Empty() || lacksKind
}

// headsOf parses a file only if its first lines do not tell, as for JSON, a list, or a framework's document.
func (s *Survey) headsOf(ctx context.Context, file *yamlfile.File, f *candidateFile) []detect.Head {
	heads := detect.Heads(file.Text)
	isChartTemplate := f.isTemplate && f.chart != nil
	areAllClear := len(heads) > 0 && !slices.ContainsFunc(heads, isUnclear)
	if isChartTemplate || areAllClear {
		return heads
	}
	m := s.reader.Parse(ctx, file)
	if m.Err != nil && len(heads) > 0 {
		return heads
	}
	if m.Err != nil {
		return []detect.Head{{Line: 1, Whole: true}}
	}
	heads = nil
	for _, doc := range m.Documents {
		if doc.Cause == model.Refused {
			heads = append(heads, detect.Head{Line: doc.Pos.Line, Resource: doc.Declares, Whole: !doc.IsPatch, IsDerived: doc.IsDerived})
		}
		for _, d := range doc.Definitions {
			hasColumns := slices.ContainsFunc(d.Versions, func(v *crd.Version) bool { return len(v.Columns) > 0 })
			heads = append(heads, detect.Head{
				Line: doc.Pos.Line, Resource: d.Resource(), Whole: true, Generated: d.Generated, HasColumns: hasColumns, IsDerived: doc.IsDerived,
			})
		}
	}
	return heads
}
