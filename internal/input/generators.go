package input

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// noteGenerators records what the source around a CRD shows of the tool that writes it.
func (l *loader) noteGenerators(p *Project) {
	groups := map[string]bool{}
	for _, d := range p.Definitions {
		groups[d.Group] = true
	}
	for _, root := range p.roots {
		fromRust := discovery.RustKinds(l.Lister.Own(l.ctx, root), slices.Collect(maps.Keys(groups)))
		for _, d := range p.Definitions {
			writing := build.Writing(l.recipesOf(root).Generations, d.Pos.File)
			writesWholeCRDs := slices.ContainsFunc(writing, func(g build.Generation) bool { return !g.IsSchemaPatch })
			if len(writing) > 0 && !writesWholeCRDs {
				d.Generated = false
				d.HasOnlySchemaGenerated = true
			}
			if d.Framework == "" && !d.Generated && fromRust[kindOf(d)] {
				d.Generated = true
				d.Generator = crd.KubeRS
			}
		}
	}
}

var webhookStrategy = regexp.MustCompile(`strategy"?:\s*"?Webhook`)

// noteConversions looks for conversion outside the CRD, where a column depends on it.
func (l *loader) noteConversions(p *Project) {
	signs := sync.OnceValue(func() []*yamlfile.File { return l.conversionSigns(p.roots) })
	for _, d := range p.Definitions {
		if d.Webhook || d.FromMarkers || !d.HasColumnThatStoragePrunes() {
			continue
		}
		hasType, converts := false, false
		for _, v := range d.Versions {
			if t := p.Go.Lookup(v.Kind()); t != nil {
				hasType = true
				converts = converts || t.Converts
			}
		}
		concerns := func(f *yamlfile.File) bool {
			// One that names no CRD may apply to any.
			return bytes.Contains(f.Text, []byte(d.Name)) ||
				!slices.ContainsFunc(detect.Heads(f.Text), func(h detect.Head) bool { return !h.Resource.Empty() })
		}
		// controller-gen leaves conversion to a patch, which may be wherever its types are.
		mayConvertElsewhere := d.Generated && !hasType
		d.StoresUnconverted = !converts && !mayConvertElsewhere && !slices.ContainsFunc(signs(), concerns)
	}
}

// conversionSigns returns the files that may switch a conversion webhook on: a patch, a chart, a bundle or Go code.
func (l *loader) conversionSigns(roots []string) []*yamlfile.File {
	var signs []*yamlfile.File
	for _, root := range roots {
		for _, f := range l.Lister.Own(l.ctx, root).Files {
			if !source.IsInputName(f.Name()) && !gotypes.IsSource(f.Name()) && filepath.Ext(f.Path) != ".tpl" {
				continue
			}
			file, err := yamlfile.Read(f.Path)
			if err != nil {
				continue
			}
			if mentions(file, "/spec/conversion", "conversionCRDs", "WebhookConverter") || webhookStrategy.Match(file.Text) {
				signs = append(signs, file)
			}
		}
	}
	return signs
}
