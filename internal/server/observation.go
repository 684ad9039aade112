package server

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Observation is all that a server showed.
type Observation struct {
	Plane, Kubernetes string
	Readings          []tables.Reading
	Rejected          []tables.Rejected
	Skipped           []model.Skip
	Notes             []model.Note
	// Known are the resources that there were to select from.
	Known []model.Resource
}

func (o *Observation) add(part Observation) {
	o.Readings = append(o.Readings, part.Readings...)
	o.Rejected = append(o.Rejected, part.Rejected...)
	o.Skipped = append(o.Skipped, part.Skipped...)
	o.Notes = append(o.Notes, part.Notes...)
}

// noteAbout adds a note that names the targets it applies to, if there are any.
func (o *Observation) noteAbout(targets []target, applies func(target) bool, note model.Note) {
	var names []string
	for _, t := range targets {
		if applies(t) {
			names = append(names, t.String())
		}
	}
	if len(names) > 0 {
		slices.Sort(names)
		note.Text = model.Some(slices.Compact(names), 3) + ": " + note.Text
		o.Notes = append(o.Notes, note)
	}
}

// readAll reads every version of every target.
func (o *Observation) readAll(ctx context.Context, plan Plan, workers int, targets []target, read versionReader) error {
	var done atomic.Int64
	parts, err := parallel.Map(ctx, workers, targets, func(t target) (Observation, error) {
		part := Observation{Rejected: t.rejected}
		if len(t.Versions) == 0 {
			part.Skipped = []model.Skip{resourceSkip(t.String(), "", model.NotServed, "no version is served")}
		}
		for _, version := range t.Versions {
			one, err := read(ctx, t, version)
			if err != nil {
				return part, err
			}
			part.add(one)
		}
		plan.Progress(fmt.Sprintf("read %d of %d resources", done.Add(1), len(targets)))
		return part, nil
	})
	for _, part := range parts {
		o.add(part)
	}
	o.noteAbout(targets, func(t target) bool { return t.Virtual() && o.hasRead(t.Resource) },
		model.Detail("never stored, so it has no fixture; etcd-0 was read by name, since a list makes the server probe local ports"))
	return err
}

// versionReader returns one reading, or one skip.
type versionReader func(ctx context.Context, t target, version string) (Observation, error)

func (o *Observation) hasRead(resource model.Resource) bool {
	return slices.ContainsFunc(o.Readings, func(r tables.Reading) bool { return r.Resource.GroupResource == resource.GroupResource })
}

func resourceSkip(resource, version string, cause model.Cause, reason string) model.Skip {
	return model.Skip{Kind: model.SkippedResource, Cause: cause, Resource: resource, Version: version, Reason: reason}
}
