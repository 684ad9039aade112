package source

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Inventory accounts for every file or document that may declare a resource.
type Inventory struct {
	// Definitions has one entry for each distinct copy of a CRD.
	Definitions []*crd.Definition
	Entries     []Entry
	Notes       []model.Note

	// Searched is the folder that discovery looked in, if it ran.
	Searched string

	// unrelated lists the files that show no sign of a CRD.
	unrelated []string
}

// Entry is what became of one file or document.
type Entry struct {
	model.Input
	// Declares is the resource that it is about. It is empty if that could be any.
	Declares model.Resource
	// Skip is set for what was skipped or refused.
	Skip *model.Skip
	// IsUnshippedCopy is set for a copy of one of the project's CRDs among tests, examples, docs or patches.
	IsUnshippedCopy bool
	// IsOfRelease is set for one whose path names a release.
	IsOfRelease bool
	// IsLonePatch is set for a part of a CRD whose whole is in no file.
	IsLonePatch bool
	// holdsCRD is set where that is certain.
	holdsCRD bool
}

// NewEntry returns the entry of a document that is no skip.
func NewEntry(at model.Position, outcome model.Outcome, declares model.Resource, reason string) Entry {
	return Entry{Input: model.Input{Position: at, Outcome: outcome, Resource: declares.String(), Reason: reason}, Declares: declares}
}

func leftOut(path string, reason listing.Reason) Entry {
	return NewEntry(model.Position{File: path}, model.OutcomeLeftOut, model.Resource{}, string(reason))
}

// unread is the entry of what got no verdict.
func unread(at model.Position, declares model.Resource, cause model.Cause, why error) Entry {
	skip := model.InputSkip(at.File, cause, why)
	e := NewEntry(at, model.OutcomeSkipped, declares, skip.Reason)
	if cause == model.Refused {
		e.Outcome = model.OutcomeRefused
	}
	e.Skip = &skip
	return e
}

// unreadable is a refusal if the user named the path, and a skip if it was only met.
func unreadable(path string, isNamed bool, why error) Entry {
	cause := model.Unreadable
	if isNamed {
		cause = model.Refused
	}
	return unread(model.Position{File: path}, model.Resource{}, cause, why)
}

// Skips returns what was skipped or refused, less what is known to be about a resource that is not wanted.
func (inv *Inventory) Skips(wanted func(model.Resource) bool) []model.Skip {
	var skips []model.Skip
	for _, e := range inv.Entries {
		if e.Skip == nil {
			continue
		}
		if e.Declares.Empty() || wanted(e.Declares) {
			skips = append(skips, *e.Skip)
		}
	}
	return skips
}

// Unread returns the resources that something skipped or refused is known to declare, and whether there is
// something that could declare any.
func (inv *Inventory) Unread() (resources map[string]bool, anyResource bool) {
	resources = map[string]bool{}
	for _, e := range inv.Entries {
		if e.Skip != nil && e.Declares.Empty() {
			anyResource = true
		} else if e.Skip != nil {
			resources[e.Resource] = true
		}
	}
	return resources, anyResource
}

// Inputs returns the entries as a report has them.
func (inv *Inventory) Inputs() []model.Input {
	var inputs []model.Input
	for _, e := range inv.Entries {
		inputs = append(inputs, e.Input)
	}
	return inputs
}

// NothingFound is the error for inputs that hold no CRD, with all that could explain it.
func (inv *Inventory) NothingFound(ctx context.Context, paths []string) error {
	var causes []string
	for _, note := range inv.Notes {
		causes = append(causes, note.Text)
	}
	for _, skip := range inv.Skips(func(model.Resource) bool { return true }) {
		causes = append(causes, skip.Sentence())
	}
	// A file that does not parse may be what is left of a CRD. Parsing is slow, so only the first files are tried.
	const mostParsed = 100
	for _, path := range inv.unrelated[:min(len(inv.unrelated), mostParsed)] {
		file, err := yamlfile.Read(path)
		if err == nil {
			_, err = file.AllObjects(ctx)
		}
		if err != nil {
			causes = append(causes, err.Error())
			break
		}
	}
	where := "no CustomResourceDefinition in " + strings.Join(paths, ", ")
	if inv.Searched != "" {
		where = fmt.Sprintf("no input was given, and colvet found no resource of the project's own under %s", repo.Absolute(inv.Searched))
	}
	return model.Inputf("nothing to check: %s; name the files, folder, chart or kustomization that holds yours%s",
		where, strings.Join(append([]string{""}, causes...), "\n  "))
}

// AddMade adds a CRD that was made from the Go type at a place, or the refusal of it.
func (inv *Inventory) AddMade(at model.Position, d *crd.Definition, refusal error) {
	if refusal == nil {
		refusal = crd.Clashes(append(slices.Clip(inv.Definitions), d))[d]
	}
	if refusal != nil {
		inv.Entries = append(inv.Entries, unread(at, model.Resource{}, model.Refused, refusal))
		return
	}
	inv.Definitions = append(inv.Definitions, d)
	for _, e := range inv.Entries {
		if e.Skip != nil && e.Resource == d.Name {
			e.Skip.Required = false
		}
	}
	inv.Entries = append(inv.Entries, NewEntry(at, model.OutcomeJudged, d.Resource(), "made from the Go type"))
}

// AddUnmade records that a Go type of the project's own got no verdict.
func (inv *Inventory) AddUnmade(at model.Position, declares model.Resource, why error) {
	e := unread(at, declares, model.Unreadable, why)
	e.Skip.Required = true
	inv.Entries = append(inv.Entries, e)
}
