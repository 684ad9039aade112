package judge

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
)

// Scope is what the run was asked to look at.
type Scope struct {
	// CRDs and Builtins say which sorts of resource were asked for.
	CRDs, Builtins bool
	// WholeProject is set when the inputs are the project's own, and no flag narrows them.
	WholeProject bool
	// OwnsGolden is set when the golden tables are meant for just these inputs.
	OwnsGolden  bool
	HasFixtures bool
}

// coverage says where finding nothing means that there is nothing.
type coverage struct {
	Scope
	observed *server.Observation
	// unread are the resources that something skipped or refused declares. With anyUnread, it could declare any.
	unread    map[string]bool
	anyUnread bool
	// server is what the project serves from code, or nil. crdGroups are the groups that have a CRD.
	server    *aggregated.Server
	crdGroups map[string]bool
	// present are the resources that the inputs hold, read or not.
	present map[string]bool
	// unjudged holds the versions that Go types declare and that got no verdict, by resource and by group.
	unjudged map[string][]string
	// isGoBroken is set when some Go source does not parse. It could hold any type, marker or write.
	isGoBroken bool
}

func newCoverage(scope Scope, project *input.Project, observed *server.Observation) coverage {
	c := coverage{
		Scope:      scope,
		observed:   observed,
		server:     project.Server,
		crdGroups:  map[string]bool{},
		present:    map[string]bool{},
		isGoBroken: len(project.GoErrors) > 0,
	}
	c.unread, c.anyUnread = project.Unread()
	for _, e := range project.Entries {
		c.notePresent(e.Resource)
	}
	for _, d := range project.Definitions {
		c.crdGroups[d.Group] = true
	}
	for _, r := range observed.Readings {
		c.notePresent(r.Table.Resource)
	}
	c.noteGoTypes(project.InGo)
	return c
}

// notePresent notes the resource's group too, which an exception may name.
func (c *coverage) notePresent(resource string) {
	c.present[resource] = true
	c.present[exception.GroupOf(resource)] = true
}

// noteGoTypes keeps what a Go type still declares from counting as gone.
func (c *coverage) noteGoTypes(kinds []gotypes.Declared) {
	judged, names := map[schema.GroupVersionKind]bool{}, map[schema.GroupKind]string{}
	for _, r := range c.observed.Readings {
		kind := schema.GroupKind{Group: r.Resource.Group, Kind: r.Resource.Kind}
		judged[kind.WithVersion(r.Table.Version)] = true
		names[kind] = r.Table.Resource
	}
	c.unjudged = map[string][]string{}
	for _, kind := range kinds {
		if judged[kind.Kind] || !kind.IsGenerable {
			continue
		}
		resource := cmp.Or(names[kind.Kind.GroupKind()], kind.Resource().String())
		for _, name := range []string{resource, exception.GroupOf(resource)} {
			c.present[name] = true
			c.unjudged[name] = append(c.unjudged[name], kind.Kind.Version)
		}
	}
}

func (c coverage) hasAllCopies() bool { return c.WholeProject && !c.anyUnread }

// wasMissed reports whether some of the resource got no verdict.
func (c coverage) wasMissed(resource string) bool {
	return c.unread[resource] || c.wasPartlyServed(resource)
}

// mayBeServedByCode holds where only a test can tell what a resource's table is, or whether there is one.
func (c coverage) mayBeServedByCode(resource string) bool {
	if c.server == nil {
		return false
	}
	// Not all of a server's groups may be known, so any that has no CRD could be one.
	group := schema.ParseGroupResource(resource).Group
	return c.server.Serves(group) || !c.crdGroups[group]
}

func (c coverage) wasPartlyServed(resource string) bool {
	return slices.ContainsFunc(c.observed.Skipped, func(s model.Skip) bool { return s.Covers(resource) })
}

// isGone reports whether the resource is absent from a run that would have had it, if that run is over all inputs.
func (c coverage) isGone(resource string) bool {
	if c.present[resource] || c.mayBeServedByCode(resource) {
		return false
	}
	if server.IsBuiltIn(resource) {
		return c.Builtins && !c.wasMissed(resource)
	}
	mayBeHidden := c.wasMissed(resource) || c.anyUnread || c.isGoBroken
	return c.CRDs && !mayBeHidden
}

func (c coverage) forExceptions() exception.Coverage {
	versions := map[string][]string{}
	for _, r := range c.observed.Readings {
		if !c.wasMissed(r.Table.Resource) && !c.mayBeServedByCode(r.Table.Resource) && !c.isGoBroken {
			versions[r.Table.Resource] = append(versions[r.Table.Resource], r.Table.Version)
		}
	}
	return exception.Coverage{
		Versions: versions, Unjudged: c.unjudged,
		IsWhole: c.isWhole, MayLackVersions: c.observed.Plane == model.PlaneConvertor,
		Gone: func(resource string) bool { return c.WholeProject && c.isGone(resource) },
	}
}

// wholeTables returns the tables of the resources that gave all of theirs, in a fixed order.
func (c coverage) wholeTables(subjects []*rules.Subject) []snapshot.Table {
	broken := map[string]bool{}
	for _, s := range subjects {
		broken[s.Table.Resource] = broken[s.Table.Resource] || s.Failure != ""
	}
	var tables []snapshot.Table
	for _, s := range subjects {
		if !s.IsOnlyInSource && !broken[s.Table.Resource] && !c.wasPartlyServed(s.Table.Resource) {
			tables = append(tables, snapshot.Table{Shown: s.Completed(), Served: s.Table, BuiltIn: s.Resource.BuiltIn, IsRepeat: s.RepeatsTable()})
		}
	}
	slices.SortStableFunc(tables, func(a, b snapshot.Table) int {
		return cmp.Or(cmp.Compare(a.Shown.Resource, b.Shown.Resource), cmp.Compare(a.Shown.Version, b.Shown.Version))
	})
	return tables
}

func (c coverage) isGoldenOrphaned(resource string) bool {
	return c.OwnsGolden && c.isGone(resource)
}

func (c coverage) isWhole(group string) bool {
	for resource := range c.present {
		if exception.GroupOf(resource) == group && c.wasMissed(resource) {
			return false
		}
	}
	return c.hasAllCopies()
}
