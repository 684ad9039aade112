package discovery

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// summary says what was chosen beyond the usual places, and what was left.
func (s *Survey) summary(inv *source.Inventory) []model.Note {
	var chosen, left []string
	isAllUsual := true
	for _, c := range s.candidates {
		parts := strings.Split(filepath.ToSlash(c.dir()), "/")
		isCopy := slices.Index(s.copies[c.Resource.String()], c) > 0
		if c.isChosen() && !isCopy {
			chosen = append(chosen, strings.Join(parts, "/"))
			isAllUsual = isAllUsual && c.isUsual
		} else if c.isLeftByDiscovery() {
			left = append(left, strings.Join(parts[:min(len(parts), 2)], "/"))
		}
	}
	resources := map[string]bool{}
	for _, d := range inv.Definitions {
		resources[d.Name] = true
	}
	var notes []model.Note
	if len(resources) > 0 && !isAllUsual {
		notes = append(notes, model.Detail(fmt.Sprintf("found %s of the project's own, in %s",
			model.Count(len(resources), "resource"), model.Some(distinct(chosen), 3))))
	}
	if len(left) > 0 {
		notes = append(notes, model.Detail(fmt.Sprintf("left out %s in %s, as not shipped or not the project's own",
			model.Count(len(left), "other CRD"), model.Some(distinct(left), 3))))
	}
	return append(notes, s.shippedButLeft(inv, resources)...)
}

// shippedButLeft names the resources that the project ships in its own domain, and that are not checked in any copy. If one
// is its own after all, nothing else would tell.
func (s *Survey) shippedButLeft(inv *source.Inventory, checked map[string]bool) []model.Note {
	ownDomains := map[string]bool{}
	for _, d := range inv.Definitions {
		ownDomains[DomainOf(d.Group)] = true
	}
	var names []string
	for _, c := range s.candidates {
		mayBeOwn := c.isShipped() && ownDomains[DomainOf(c.Resource.Group)]
		if mayBeOwn && c.isLeftByDiscovery() && !checked[c.Resource.String()] {
			names = append(names, c.Resource.String())
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []model.Note{model.Advice(model.Some(distinct(names), 3) + ": not checked, since that seems to be another project's API; " +
		"check -v says why. Name its file as an input to check it, or under excludes to drop this note")}
}

// isLeftByDiscovery is false for a patch, and for what the user has excluded.
func (c *candidate) isLeftByDiscovery() bool { return c.left != "" && c.Whole && !c.isExcluded }

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// doubts gives, for the judged resources that look like another project's, the line that leaves them out.
func (s *Survey) doubts(inv *source.Inventory) []model.Note {
	hasDefinedKind, domains := map[string]bool{}, map[string]bool{}
	isDefined := func(d *crd.Definition) bool {
		return d.Framework != "" || s.isDefined(schema.GroupKind{Group: d.Group, Kind: d.Names.Kind})
	}
	for _, d := range inv.Definitions {
		hasDefinedKind[d.Group] = hasDefinedKind[d.Group] || isDefined(d)
		domains[DomainOf(d.Group)] = true
	}
	byDomain := map[string][]string{}
	for _, d := range inv.Definitions {
		isTheOnlyAPI := len(domains) == 1 && !d.Generated
		switch {
		case isDefined(d), len(s.packagesOf(schema.GroupKind{Group: d.Group, Kind: d.Names.Kind})) > 0:
		case hasDefinedKind[d.Group] && !d.Generated:
		case !s.definesKinds && isTheOnlyAPI:
		case !s.definesKinds && s.isKin(d.Group):
		default:
			byDomain[DomainOf(d.Group)] = append(byDomain[DomainOf(d.Group)], d.Name)
		}
	}
	var notes []model.Note
	for _, domain := range slices.Sorted(maps.Keys(byDomain)) {
		resources := distinct(byDomain[domain])
		notes = append(notes, model.Advice(fmt.Sprintf("%s: checked, though the source here has no such type; to leave out another project's resources, %s",
			model.Some(resources, 3), s.wayOut(inv, resources))))
	}
	return notes
}

// wayOut names a folder or a file if it has nothing else, and otherwise a flag.
func (s *Survey) wayOut(inv *source.Inventory, resources []string) string {
	var inside, outside []string
	for _, e := range inv.Entries {
		switch {
		case e.Outcome == model.OutcomeLeftOut || e.Declares.Empty():
		case slices.Contains(resources, e.Resource):
			inside = append(inside, e.File)
		default:
			outside = append(outside, e.File)
		}
	}
	var patterns []string
	for _, path := range distinct(inside) {
		if slices.Contains(outside, path) {
			return "give --ignore-resource " + strings.Join(resources, " --ignore-resource ")
		}
		isShared := slices.ContainsFunc(outside, func(other string) bool { return repo.Holds(filepath.Dir(path), other) })
		if !isShared && repo.Relative(s.root, filepath.Dir(path)) != "." {
			path = filepath.Dir(path)
		}
		patterns = append(patterns, yamlfile.Scalar("/"+globSigns.Replace(filepath.ToSlash(repo.Relative(s.root, path)))))
	}
	return "add to .colvet.yaml: excludes: [" + strings.Join(distinct(patterns), ", ") + "]"
}

// globSigns makes a path match itself as a pattern. The signs that would end an item of a YAML list become ?, which matches any.
var globSigns = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, ",", "?", "]", "?", "{", "?", "}", "?")
