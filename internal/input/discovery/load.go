package discovery

import (
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Load reads what was chosen. What was left is in the inventory with its reason, and cannot fail the run.
func (s *Survey) Load(ctx context.Context, opts source.Options) (*source.Inventory, error) {
	inv, err := s.read(ctx, opts)
	if err != nil {
		return nil, err
	}
	// Both must run, since each adds to what the second reading takes.
	hasStandIns := s.chooseStandIns(inv)
	hasCompletions := s.chooseCompletions(inv)
	if hasStandIns || hasCompletions {
		return s.read(ctx, opts)
	}
	return inv, nil
}

// chooseCompletions takes the kustomizations that list a refused file, since their patches may give it what it lacks.
// It returns false if there is none to take.
func (s *Survey) chooseCompletions(inv *source.Inventory) bool {
	before := len(s.patching)
	for _, e := range inv.Entries {
		if e.Outcome == model.OutcomeRefused {
			s.patching = append(s.patching, s.listedBy[repo.RealPath(e.File)]...)
		}
	}
	if len(s.patching) == before {
		return false
	}
	s.reader = &manifest.Reader{ForKustomize: true}
	return true
}

// chooseStandIns takes a copy among tests, examples or docs for each resource that no shipped file gave a verdict on.
// It returns false if there is none to take.
func (s *Survey) chooseStandIns(inv *source.Inventory) (found bool) {
	for _, e := range inv.Entries {
		if e.Skip == nil || !e.Skip.Required {
			continue
		}
		copies := s.copies[e.Resource]
		if i := slices.IndexFunc(copies, func(c *candidate) bool { return s.isUnshippedCopy(c) && !c.isExcluded }); i >= 0 {
			copies[i].left = ""
			found = true
		}
	}
	return found
}

func (s *Survey) isUnshippedCopy(c *candidate) bool {
	isOwnResource := c.Whole && s.whyLeft[c.Resource.String()] == ""
	return isOwnResource && c.left != "" && !repo.IsPastRelease(c.name)
}

func (s *Survey) read(ctx context.Context, opts source.Options) (*source.Inventory, error) {
	in := &source.Inputs{Entries: slices.Concat(s.Usual.Entries, s.leftOut()), Choice: s.choice(), Reader: s.reader}
	var files []*candidateFile
	for _, c := range s.candidates {
		if c.isChosen() {
			files = append(files, c.candidateFile)
		}
	}
	inputs, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), slices.Compact(files), func(f *candidateFile) (listing.File, error) {
		return s.inputFor(ctx, f, opts.Helm.HasValues()), nil
	})
	if err != nil {
		return nil, err
	}
	for _, f := range slices.Concat(inputs, s.patching, s.unsurveyed()) {
		in.Add(manifest.Input{File: f})
	}
	inv, err := in.Read(ctx, opts)
	if err != nil {
		return nil, err
	}
	inv.Searched = s.root
	inv.Notes = slices.Concat(s.Usual.Notes(), s.summary(inv), s.doubts(inv))
	return inv, nil
}

// inputFor returns the file, or its chart if only helm can tell what becomes of it.
func (s *Survey) inputFor(ctx context.Context, f *candidateFile, hasValues bool) listing.File {
	if f.chart != nil && s.needsHelm(ctx, f, hasValues) {
		return listing.At(filepath.Join(f.chart.Path, helm.ChartFile))
	}
	return f.File
}

// needsHelm is false for a chart's plain file, and for a template whose tables are written out if no values were given.
func (s *Survey) needsHelm(ctx context.Context, f *candidateFile, hasValues bool) bool {
	if f.mayBeIgnored() {
		return true
	}
	if !f.isTemplate || !helm.IsTemplate(f.inChart()) {
		return false
	}
	return hasValues || !s.reader.Read(ctx, f.File, false).HasLiteralTables
}

// unsurveyed returns the files in the usual places that show no CRD. One of them may be what is left of one.
func (s *Survey) unsurveyed() []listing.File {
	isSurveyed := map[string]bool{}
	for _, c := range s.candidates {
		isSurveyed[c.Real] = true
	}
	var files []listing.File
	for _, f := range s.Usual.Files {
		if !isSurveyed[f.Real] && !source.NeedsRendering(f.Name()) {
			files = append(files, f.File)
		}
	}
	return files
}

func (c *candidate) entry(outcome model.Outcome) source.Entry {
	return source.NewEntry(model.Position{File: c.Path, Line: c.Line}, outcome, c.Resource, c.left)
}

func (s *Survey) leftOut() []source.Entry {
	var entries []source.Entry
	for _, c := range s.candidates {
		if c.left != "" && !c.isExcluded {
			e := c.entry(model.OutcomeLeftOut)
			e.IsUnshippedCopy = s.isUnshippedCopy(c)
			e.IsOfRelease = c.Whole && repo.IsPastRelease(c.name)
			entries = append(entries, e)
		}
	}
	for _, o := range s.listing.Omitted {
		isRead := slices.ContainsFunc(s.Usual.Files, func(f manifest.Input) bool { return repo.Holds(o.Path, f.Path) })
		mayHoldCRD := o.IsDir || source.IsInputName(o.Name())
		if mayHoldCRD && !isRead {
			entries = append(entries, source.NewEntry(model.Position{File: o.Path}, model.OutcomeLeftOut, model.Resource{}, string(o.Reason)))
		}
	}
	return entries
}

func (s *Survey) choice() *source.Choice {
	byFile, isStrict := map[string][]*candidate{}, map[string]bool{}
	for _, f := range s.Usual.Files {
		isStrict[f.Path] = true
	}
	for _, c := range s.candidates {
		byFile[c.Path] = append(byFile[c.Path], c)
		isPlainAndUsual := c.isUsual && c.chart == nil
		isStrict[c.Path] = isPlainAndUsual || c.isOutput
	}
	choice := &source.Choice{IsStrict: func(file string) bool { return isStrict[file] }}
	for _, name := range slices.Sorted(maps.Keys(s.copies)) {
		for _, c := range s.copies[name] {
			if c.isChosen() {
				choice.Documents = append(choice.Documents, c.entry(model.OutcomeJudged))
			}
		}
	}
	choice.Wants = func(file string, r model.Resource) bool {
		if r.Empty() {
			isUnnamed := func(c *candidate) bool { return c.isChosen() && c.Resource.Empty() }
			return len(byFile[file]) == 0 || slices.ContainsFunc(byFile[file], isUnnamed)
		}
		return s.wants(file, r, byFile[file])
	}
	return choice
}

// wants also decides on a resource that only rendering has shown to be in a file.
func (s *Survey) wants(file string, r model.Resource, surveyed []*candidate) bool {
	isIt := func(c *candidate) bool { return c.Resource.GroupResource == r.GroupResource }
	if slices.ContainsFunc(surveyed, isIt) {
		return slices.ContainsFunc(surveyed, func(c *candidate) bool { return isIt(c) && c.isChosen() })
	}
	found := &candidate{Head: detect.Head{Resource: r, Whole: true}, candidateFile: s.place(manifestFile{File: listing.At(file)})}
	if s.types.ownGroups[r.Group] && len(s.packagesOf(found.kind())) > 0 {
		return true
	}
	if s.copies[r.String()] != nil && s.whyLeft[r.String()] == "" {
		return true
	}
	if !s.definesKinds && s.other.mentions(r.Group) {
		return true
	}
	return s.whyNotOwn([]*candidate{found}) == ""
}
