package discovery

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Load reads the maintained file of each of the project's resources. Where that gives no verdict, the next copy
// is tried. What was left is in the inventory with its reason, and cannot fail the run.
func (s *Survey) Load(ctx context.Context, opts source.Options) (*source.Inventory, error) {
	var first *source.Inventory
	for {
		s.choose()
		inv, err := s.inputs().Read(ctx, opts)
		if err != nil {
			return nil, err
		}
		inv.Searched = s.root
		inv.Notes = append(inv.Notes, s.summary(inv)...)
		holes, hasOtherCopy := s.markFailed(inv)
		switch {
		case holes == 0 && first != nil:
			return inv.WithSkipsOf(first), nil
		case !hasOtherCopy:
			return inv, nil
		}
		first = cmp.Or(first, inv)
	}
}

// markFailed counts the resources with no verdict, and reports whether one has a copy that was not tried.
func (s *Survey) markFailed(inv *source.Inventory) (holes int, hasOtherCopy bool) {
	for _, e := range inv.Entries {
		if e.Skip == nil || !e.Skip.Required {
			continue
		}
		holes++
		for _, c := range s.candidates {
			if e.Resource == "" || c.Resource.String() != e.Resource || c.failed {
				continue
			}
			c.failed = c.left == ""
			hasOtherCopy = hasOtherCopy || !c.failed && c.own && c.Whole && (!c.isTemplate || c.needsHelm)
		}
	}
	return holes, hasOtherCopy
}

// inputs returns what was chosen, with all that lies in the usual places and is not plainly another project's.
func (s *Survey) inputs() *source.Inputs {
	in := s.evidence.Usual.Clone()
	wanted, isChosen, isLeft := map[string][]string{}, map[string]bool{}, map[[2]string]bool{}
	for _, c := range s.candidates {
		name := c.Resource.String()
		if c.left != "" {
			isLeft[[2]string{c.file.Path, name}] = true
			in.Entries = append(in.Entries, source.NewEntry(model.Position{File: c.file.Path, Line: c.Line}, model.OutcomeLeftOut, c.Resource, c.left))
			continue
		}
		isChosen[name] = true
		input, list := c.file, &in.Files
		if c.needsHelm {
			input, list = *c.chart, &in.Charts
		}
		*list = source.WithInput(*list, source.Input{File: input})
		wanted[input.Path] = append(wanted[input.Path], name)
	}
	for _, k := range s.patching {
		in.Kustomizations = source.WithInput(in.Kustomizations, source.Input{File: k})
	}
	for _, o := range s.listing.Omitted {
		if (o.IsDir || source.IsInputName(o.Name())) &&
			!slices.ContainsFunc(in.Files, func(f source.Input) bool { return repo.Holds(o.Path, f.Path) }) {
			in.Entries = append(in.Entries, source.NewEntry(model.Position{File: o.Path}, model.OutcomeLeftOut, model.Resource{}, string(o.Reason)))
		}
	}
	in.Wants = func(file string, r model.Resource) bool {
		if s.evidence.Usual.Has(file) {
			return !isLeft[[2]string{file, r.String()}]
		}
		for path, names := range wanted {
			if (r.Empty() || slices.Contains(names, r.String()) || slices.Contains(names, "")) && repo.Holds(path, file) {
				return true
			}
		}
		// A kustomization may install another copy than the maintained one.
		return isChosen[r.String()] && !r.Empty() && len(s.patching) > 0 &&
			!slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.file.Path == file && c.chart != nil })
	}
	return in
}

// summary says in two lines what was chosen beyond the usual places, and what was left.
func (s *Survey) summary(inv *source.Inventory) []string {
	var chosen, left []string
	isAllUsual := true
	for _, c := range s.candidates {
		parts := strings.Split(filepath.ToSlash(c.dir()), "/")
		if c.left == "" {
			chosen = append(chosen, strings.Join(parts, "/"))
			isAllUsual = isAllUsual && c.isUsual
		} else if c.Whole {
			left = append(left, strings.Join(parts[:min(len(parts), 2)], "/"))
		}
	}
	some := func(folders []string) string {
		return model.Some(slices.Compact(slices.Sorted(slices.Values(folders))), 3)
	}
	var notes []string
	if len(inv.Definitions) > 0 && !isAllUsual {
		notes = append(
			notes,
			fmt.Sprintf("discovery chose %s of the project's own, in %s", model.Count(len(inv.Definitions), "resource"), some(chosen)),
		)
	}
	if len(left) > 0 {
		notes = append(notes, fmt.Sprintf("discovery left %s in %s, as copies or not the project's API; check -v gives each reason",
			model.Count(len(left), "other document"), some(left)))
	}
	return notes
}
