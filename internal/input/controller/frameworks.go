package controller

import (
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/gotypes"
)

// framework is a library that sets parts of a status without being told their names.
type framework struct {
	importPath string
	// conditions match the types that it may set. summary is the one that it sets on every kind, if there is one.
	conditions *regexp.Regexp
	summary    string
}

var frameworks = []framework{
	{"crossplane/crossplane-runtime", regexp.MustCompile(`^(Ready|Synced|Healthy|LastAsyncOperation|AsyncOperation)$`), ""},
	{"fluxcd/pkg/runtime/conditions", regexp.MustCompile(`^(Ready|Reconciling|Stalled)$`), "Ready"},
	{"sigs.k8s.io/cluster-api/util", regexp.MustCompile(`^(Ready|Paused)$`), ""},
	{"knative.dev/pkg/apis", regexp.MustCompile(`^(Ready|Succeeded)$`), "Ready"},
	{"awslabs/operatorpkg/status", regexp.MustCompile(`^(Ready|Succeeded)$`), "Ready"},
	{"aws-controllers-k8s/runtime", regexp.MustCompile(`^(Ready|ACK\..*)$`), "ACK.ResourceSynced"},
	{"openshift/library-go", regexp.MustCompile(`(Degraded|Available|Progressing|Upgradeable)$`), ""},
}

// usualConditions are the types that a library which is not listed may well set.
var usualConditions = []string{"Ready", "Synced", "Paused", "Succeeded", "Reconciling", "Stalled"}

// frameworkFields are the status fields that libraries set by reflection or through a patch.
var frameworkFields = []string{"observedGeneration", "conditions"}

// isPlumbing holds for the libraries that never put anything of their own in a custom resource's status.
func isPlumbing(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(host, ".") || slices.ContainsFunc(
		[]string{"k8s.io/", "sigs.k8s.io/controller-runtime", "golang.org/x/", "go.uber.org/", "go-logr/", "google/go-cmp", "pkg/errors"},
		func(known string) bool { return strings.Contains(importPath, known) })
}

func (a *Analysis) frameworks() []framework {
	return slices.DeleteFunc(slices.Clone(frameworks), func(f framework) bool {
		for importPath := range a.imports {
			if strings.Contains(importPath, f.importPath) {
				return false
			}
		}
		return true
	})
}

// statusEmbeds reports whether the kind's status embeds a struct of one of the names.
func (k *Kind) statusEmbeds(names ...string) bool {
	return slices.ContainsFunc(k.versions, func(t *gotypes.Type) bool {
		status := t.Follow([]string{"status"})
		return status.Whole && slices.ContainsFunc(names, func(name string) bool { return gotypes.Embeds(status.Last().Type(), name) })
	})
}

// isProviderConfig holds for a Crossplane provider config, whose only controller counts its users.
func (k *Kind) isProviderConfig() bool { return k.statusEmbeds("ProviderConfigStatus") }

// librarySets answers for the conditions that the project never has to spell. No means that no library does.
func (k *Kind) librarySets(conditionType string) Answer {
	if k.isProviderConfig() {
		return No
	}
	answer := No
	for _, f := range k.analysis.frameworks() {
		isManaged := k.statusEmbeds("ResourceStatus", "ManagedResourceStatus") && (conditionType == "Ready" || conditionType == "Synced")
		if f.conditions.MatchString(conditionType) {
			answer = CannotTell
			if isManaged || f.summary == conditionType {
				return Yes
			}
		}
	}
	if slices.Contains(usualConditions, conditionType) && (k.reachesLibrary || !k.analysis.storesStatus) {
		return CannotTell
	}
	return answer
}
