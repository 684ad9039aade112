package discovery

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// DomainOf returns the part of a group that has one owner: example.com, or cluster.x-k8s.io in the community's shared domains.
func DomainOf(group string) string {
	labels := strings.Split(group, ".")
	count := 2
	if isCommunityGroup(group) {
		count = 3
	}
	return strings.Join(labels[max(0, len(labels)-count):], ".")
}

// isCommunityGroup holds in the domains of Kubernetes' own projects, several of which may share a group.
func isCommunityGroup(group string) bool { return strings.HasSuffix(group, "k8s.io") }

// isNamesake reports whether a group's domain is named like one of the modules, as cert.bakery.io is like github.com/bakery/ovens.
func isNamesake(group string, modulePaths []string) bool {
	// A shorter name would be found in many a module's by chance.
	const shortest = 4
	owner, _, _ := strings.Cut(DomainOf(group), ".")
	owner = spell.Letters(owner)
	return slices.ContainsFunc(modulePaths, func(module string) bool {
		host, name, _ := strings.Cut(module, "/")
		isOwnHost := host != "github.com" && DomainOf(host) == DomainOf(group)
		isInName := len(owner) >= shortest && strings.Contains(spell.Letters(name), owner)
		return isOwnHost || isInName
	})
}
