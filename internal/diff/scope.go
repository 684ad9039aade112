package diff

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// scope tells what a run, or the saved report that it is compared with, did not look at. A resource that one side lacks for
// that reason is neither new nor removed.
type scope struct {
	head  *pipeline.Result
	saved *model.Report
	// groups are the API groups that the run has, or found down.
	groups map[string]bool
	// isOtherTree is set when the run has the report's resources in other files, as those of another release are.
	isOtherTree bool
	// isOutdated is set when an earlier colvet judged some of the report.
	isOutdated bool
}

func newScope(head *pipeline.Result, saved *model.Report) *scope {
	s := &scope{head: head, saved: saved, groups: map[string]bool{}}
	for _, skip := range head.Report.Skipped {
		if skip.Kind == model.SkippedGroup {
			s.groups[skip.Resource] = true
		}
	}
	resources, files := map[string]bool{}, map[string]bool{}
	for _, t := range saved.Resources {
		resources[t.Resource] = true
		files[t.File] = true
		s.isOutdated = s.isOutdated || t.Outdated
	}
	for _, in := range saved.Inventory {
		files[in.File] = true
	}
	sharesResource, sharesFile := false, false
	for _, t := range head.Report.Resources {
		s.groups[schema.ParseGroupResource(t.Resource).Group] = true
		sharesResource = sharesResource || resources[t.Resource]
		sharesFile = sharesFile || files[t.File]
	}
	for _, in := range head.Report.Inventory {
		sharesFile = sharesFile || files[in.File]
	}
	s.isOtherTree = sharesResource && !sharesFile
	return s
}

func (s *scope) sharesGroup() bool {
	return slices.ContainsFunc(s.saved.Resources, func(t model.Table) bool { return s.groups[schema.ParseGroupResource(t.Resource).Group] })
}

// wouldHave reports whether the run would have had a resource of the saved report, if it still existed.
func (s *scope) wouldHave(resource string) bool {
	req, name := s.head.Request, schema.ParseGroupResource(resource)
	isWholeCluster := req.Plane == model.PlaneCluster && len(req.Inputs) == 0
	switch {
	case !s.head.Selects(name):
		return false
	case server.IsBuiltIn(resource):
		return req.Builtins || isWholeCluster
	case req.Plane == model.PlaneCluster:
		// Where inputs narrow the run, a skip names each of their resources that is gone.
		return isWholeCluster
	case s.saved.Plane == model.PlaneCluster:
		// A cluster holds other projects' resources too.
		return s.groups[name.Group]
	}
	return len(req.Inputs)+len(req.DiscoverIn)+len(req.Packages) > 0 || req.Etcd != ""
}

// leavesOut reports whether the inputs or the excludes on the command line keep a file of the report out of the run.
func (s *scope) leavesOut(file string) bool {
	req := s.head.Request
	if s.isOtherTree || !repo.Exists(file) {
		return false
	}
	if len(req.Excludes) > 0 && listing.ExcludedBy(req.Patterns, "", file, false) != nil {
		return true
	}
	named := slices.Concat(req.Inputs, req.Packages)
	isNarrowed := !req.Implicit && len(named) > 0
	return isNarrowed && !slices.ContainsFunc(named, func(input string) bool { return repo.Holds(input, file) })
}

// wasSkipped reports whether a skip of the report's could be about the resource. An input that is still skipped is not
// where the run found it.
func (s *scope) wasSkipped(resource string) bool {
	return slices.ContainsFunc(s.saved.Skipped, func(skip model.Skip) bool {
		if skip.Kind == model.SkippedInput {
			return skip.Cause == model.Unreadable && !s.isStillSkipped(skip)
		}
		return skip.Covers(resource) && skip.Cause != model.NotServed
	})
}

func (s *scope) isStillSkipped(skip model.Skip) bool {
	return slices.ContainsFunc(s.head.Report.Skipped, func(now model.Skip) bool { return now.Resource == skip.Resource })
}
