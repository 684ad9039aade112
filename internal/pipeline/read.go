package pipeline

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// clusterWorkers bounds the requests that somebody's server has to answer at once.
const clusterWorkers = 8

// reading is a target and what came of reading it.
type reading struct {
	*target
	// crd is the definition that the server uses, if it has one and shows it.
	crd          *crd.Definition
	schemaHidden bool
	// valid are the fixtures that passed, and shared those of them that stay in etcd for all versions.
	valid  []*unstructured.Unstructured
	shared []planted

	subjects []*rules.Subject
	skips    []model.Skip
	// down is set when a skip was the server's fault and not a matter of permission.
	down bool
}

func (r *run) readAll(ctx context.Context, targets []*target) ([]*reading, error) {
	workers := runtime.GOMAXPROCS(0) + 2
	if !r.owned() {
		workers = clusterWorkers
	}
	// Two resources can share storage, as the event APIs do, so what stays is seeded before anything is read.
	readings, err := parallel.Map(ctx, workers, targets, func(t *target) (*reading, error) { return r.prepare(ctx, t) })
	if err != nil {
		return nil, err
	}
	var done atomic.Int64
	return parallel.Map(ctx, workers, readings, func(rd *reading) (*reading, error) {
		defer func() { r.progress(fmt.Sprintf("read %d of %d resources", done.Add(1), len(readings))) }()
		if len(rd.Versions) == 0 {
			rd.skips = []model.Skip{{Resource: rd.String(), Reason: "no version is served"}}
		}
		for _, version := range rd.Versions {
			if err := r.readVersion(ctx, rd, version); err != nil {
				return nil, err
			}
		}
		return rd, nil
	})
}

func (r *run) prepare(ctx context.Context, t *target) (rd *reading, err error) {
	rd = &reading{target: t, crd: t.definition}
	if !r.owned() && !t.BuiltIn {
		r.fetchDefinition(ctx, rd)
	}
	if r.store == nil {
		return rd, nil
	}
	if rd.valid, err = r.validFixtures(ctx, rd); err != nil {
		return nil, err
	}
	// Where the server converts, an object stored in one version is read in all.
	if rd.crd == nil || !r.owned() {
		rd.shared, err = r.plant(ctx, rd, rd.valid, model.OriginFixture)
	}
	return rd, err
}

// fetchDefinition judges a resource by the server's CRD, and points at the input's where the two agree.
func (r *run) fetchDefinition(ctx context.Context, rd *reading) {
	var err error
	if rd.crd, err = r.client.Definition(ctx, rd.String()); err != nil {
		rd.schemaHidden = !apierrors.IsNotFound(err)
		return
	}
	for _, v := range rd.crd.Versions {
		if rd.definition == nil || rd.definition.Version(v.Name) == nil {
			continue
		}
		written := rd.definition.Version(v.Name)
		v.Pos = written.Pos
		for i, c := range v.Columns {
			v.Columns[i].Place = crd.PlaceAt(v.Pos)
			if j := slices.IndexFunc(written.Columns, func(w crd.Column) bool { return crd.SameSpec(w.Spec, c.Spec) }); j >= 0 {
				v.Columns[i].Place = written.Columns[j].Place
			}
		}
	}
}

func (r *run) readVersion(ctx context.Context, rd *reading, version string) error {
	s := &rules.Subject{
		Resource: rd.Resource, Version: rd.version(version), Seeded: r.store != nil && !rd.Virtual(),
		Table: model.Table{Resource: rd.String(), Version: version},
	}
	if rd.original != nil {
		s.Original = rd.original.Version(version)
	}
	own, err := r.plantVersion(ctx, rd, s.Version)
	if err != nil {
		return err
	}
	served, err := r.client.Table(ctx, r.query(rd, version))
	if err == nil {
		r.fill(s, rd, served, slices.Concat(rd.shared, own))
		rd.subjects = append(rd.subjects, s)
	} else if err := r.explainFailure(ctx, rd, s, err); err != nil {
		return err
	}
	// All versions of a CRD share one prefix in etcd, so the next would list this one's objects.
	if version != rd.Versions[len(rd.Versions)-1] && len(own) > 0 {
		return r.uproot(ctx, own)
	}
	return nil
}

// plantVersion seeds what is to be read in this version only.
func (r *run) plantVersion(ctx context.Context, rd *reading, v *crd.Version) ([]planted, error) {
	if r.store == nil || v == nil {
		return nil, nil
	}
	fixtures := slices.DeleteFunc(slices.Clone(rd.valid), func(o *unstructured.Unstructured) bool { return o.GroupVersionKind().Version != v.Name })
	var own []planted
	var err error
	if r.owned() {
		if own, err = r.plant(ctx, rd, fixtures, model.OriginFixture); err != nil {
			return nil, err
		}
	}
	var contents []map[string]any
	for _, f := range fixtures {
		contents = append(contents, f.Object)
	}
	generated, err := r.plant(ctx, rd, generate.Stored(v, contents, r.now), model.OriginGenerated)
	return append(own, generated...), err
}

func (r *run) query(rd *reading, version string) observe.Query {
	q := observe.Query{Resource: rd.served(), Version: version, Include: metav1.IncludeMetadata}
	if r.store == nil {
		// Even metadata can hold a Secret's values, in the last-applied annotation.
		q.Include, q.Limit, q.Namespace = metav1.IncludeNone, r.Sample, r.Namespace
	}
	if rd.crd != nil && !r.owned() {
		q.Include = metav1.IncludeObject
	}
	return q
}

// fill turns the served table into the subject's, telling each row's origin.
func (r *run) fill(s *rules.Subject, rd *reading, served *observe.Served, seeded []planted) {
	s.Table.Columns = served.Columns
	if v := s.Version; v != nil {
		s.Table.File, s.Table.Line = v.Pos.File, v.Pos.Line
		for i, c := range v.Columns[:min(len(v.Columns), max(len(served.Columns)-1, 0))] {
			s.Table.Columns[i+1].JSONPath = c.JSONPath
		}
	}
	awaited := map[string]planted{}
	for _, p := range seeded {
		awaited[seed.ID(p.object)] = p
	}
	for _, row := range served.Rows {
		origin, content := model.OriginServer, row.Object.Object
		if p, ok := awaited[seed.ID(row.Object)]; ok {
			delete(awaited, seed.ID(row.Object))
			if origin = p.origin; r.owned() {
				content = p.object.Object
			}
		} else if r.store != nil && r.store.Wrote(rd.served(), row.Object) {
			origin = model.OriginFixture
		}
		for i := range row.Cells {
			if rd.servedGroup != "" {
				row.Cells[i] = strings.ReplaceAll(row.Cells[i], rd.servedGroup, rd.Group)
			}
		}
		s.Table.Rows = append(s.Table.Rows, model.Row{Origin: origin, Cells: row.Cells})
		if s.Version != nil && origin != model.OriginGenerated {
			s.Real = append(s.Real, rules.Object{Content: content, Cells: row.Cells})
		}
	}
	for _, p := range awaited {
		s.Lost = append(s.Lost, p.key)
	}
	slices.Sort(s.Lost)
}
