package discovery

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/sys/repo"
)

// ownership is what shows whose each resource is. A resource is the project's unless something shows otherwise.
type ownership struct {
	types *goTypes
	other *otherSource
	// domains are those in which the project defines kinds. If its source defines none, they are those that it names.
	domains      map[string]bool
	definesKinds bool
	// ownPlaces holds the group and the folder of each CRD that has its Go type here.
	ownPlaces map[groupInFolder]bool
	// whyLeft holds the evidence against each resource that is not the project's.
	whyLeft map[string]string
}

type groupInFolder struct{ group, dir string }

const inSubchart = "another project's: it comes with a subchart, and the project's source does not define it"

func (s *Survey) readOwnership() *ownership {
	o := &ownership{types: s.readGoTypes(), domains: map[string]bool{}, ownPlaces: map[groupInFolder]bool{}, whyLeft: map[string]string{}}
	var untyped []*candidate
	for _, copies := range s.copies {
		kind := copies[0].kind()
		if !o.types.defines(kind) {
			untyped = append(untyped, copies...)
			continue
		}
		for _, c := range copies {
			o.ownPlaces[groupInFolder{group: kind.Group, dir: c.dir()}] = true
		}
	}
	o.other = s.readOtherSource(untyped, len(o.types.ownGroups) == 0)
	groups := slices.Collect(maps.Keys(o.types.ownGroups))
	for _, c := range untyped {
		if o.other.declares(c.kind()) {
			groups = append(groups, c.Resource.Group)
		}
	}
	o.definesKinds = len(groups) > 0
	if !o.definesKinds {
		groups = o.other.groupsAmong(untyped)
	}
	for _, group := range groups {
		o.domains[DomainOf(group)] = true
	}
	for name, copies := range s.copies {
		if why := cmp.Or(o.whyNotOwn(copies), s.whyStandIn(copies)); why != "" {
			o.whyLeft[name] = why
		}
	}
	if len(o.whyLeft) == len(s.copies) && !o.definesKinds {
		s.takeNearest(o)
	}
	return o
}

// whyNotOwn returns the evidence that a resource is no part of the project's API, or "".
func (o *ownership) whyNotOwn(copies []*candidate) string {
	kind := copies[0].kind()
	if o.isDefined(kind) {
		return ""
	}
	shipped := slices.DeleteFunc(slices.Clone(copies), func(c *candidate) bool { return c.role != repo.Product && !c.isOutput })
	isGenerated := func(c *candidate) bool { return c.Generated && !c.IsDerived }
	sharesFolderWithOwn := func(c *candidate) bool { return o.ownPlaces[groupInFolder{group: kind.Group, dir: c.dir()}] }
	isBesideOwn := func(c *candidate) bool { return sharesFolderWithOwn(c) && !c.isBundle }
	// The first case that holds decides, so the order is that of the evidence's weight.
	switch {
	case o.types.whyCopied[kind.Group] != "":
		return o.types.whyCopied[kind.Group]
	case len(shipped) == 0 && copies[0].role == repo.PastRelease:
		return "only in a numbered release or an archive, and the project's source does not define it"
	case len(shipped) == 0:
		return "only in a folder of " + copies[0].role.String() + ", and the code that ships does not define it"
	case slices.ContainsFunc(shipped, isBesideOwn), slices.ContainsFunc(shipped, (*candidate).isHandWrittenHere):
		return ""
	case o.isKin(kind.Group) && o.types.reconciles(kind):
		return ""
	case o.definesKinds && o.isKin(kind.Group) && o.types.importsType(kind):
		return "another project's: the source here takes its Go type from another module"
	case o.isKin(kind.Group) && anyIsOutput(shipped):
		return ""
	case slices.ContainsFunc(shipped, sharesFolderWithOwn) && !isCommunityGroup(kind.Group):
		// Only a bundle is left here, which may well hold other projects' kinds of a community's group.
		return ""
	case o.definesKinds && slices.ContainsFunc(shipped, isGenerated):
		return "another project's: it was generated from Go types that are not here"
	case o.isKin(kind.Group):
		return ""
	case o.definesKinds:
		return "another project's: the source here defines kinds, and none in " + DomainOf(kind.Group)
	case len(o.domains) > 0:
		return "another project's: the source here names other groups, and never this one"
	case !slices.ContainsFunc(shipped, func(c *candidate) bool { return !c.isDependency() }):
		return inSubchart
	}
	return ""
}

// isHandWrittenHere holds for a framework's document, and for a CRD in a usual place that neither a generator nor a chart brought.
func (c *candidate) isHandWrittenHere() bool {
	if c.IsDerived {
		return true
	}
	return c.isUsual && !c.Generated && c.chart == nil
}

// whyStandIn is for a CRD whose table is not the one that users get. It lets tests do without the server, or it came from
// running controller-gen on all types. One with columns is judged, since a project may offer both ways.
func (s *Survey) whyStandIn(copies []*candidate) string {
	kind := copies[0].kind()
	hasColumns := func(c *candidate) bool { return c.HasColumns }
	switch {
	case !s.Server.Serves(kind.Group):
		return ""
	case !slices.ContainsFunc(copies, (*candidate).isShipped):
		return "a placeholder: it is not shipped, and the project's apiserver serves its group"
	case s.Server.HasStorageFor(kind) && !slices.ContainsFunc(copies, hasColumns):
		return "a placeholder: it has no columns, and the project's apiserver serves its kind"
	}
	return ""
}

// isDefined reports whether the product's source has a type for the kind, in any language.
func (o *ownership) isDefined(kind schema.GroupKind) bool {
	return o.types.defines(kind) || o.other.declares(kind)
}

// isKin reports whether a group is in one of the project's domains.
func (o *ownership) isKin(group string) bool {
	if o.domains[DomainOf(group)] {
		return true
	}
	return !o.definesKinds && isNamesake(group, o.types.modulePaths)
}

// takeNearest is for a project that would have no API at all. Its examples or its newest release are then what it ships.
func (s *Survey) takeNearest(o *ownership) {
	newest := ""
	for _, copies := range s.copies {
		if c := copies[0]; c.role == repo.PastRelease && newestFirst(c.name, newest) < 0 {
			newest = c.name
		}
	}
	for name, copies := range s.copies {
		c := copies[0]
		isKnownHere := o.other.mentions(c.Resource.Group) || len(s.Go.Declaring(c.kind())) > 0
		isExample := c.role == repo.Example && isKnownHere
		isKnownRelease := c.role == repo.PastRelease && isKnownHere
		isNewest := c.role == repo.PastRelease && newestFirst(c.name, newest) == 0
		if isExample || isKnownRelease || isNewest {
			delete(o.whyLeft, name)
		}
	}
}
