package controller

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// framework is a library that sets conditions without being told their types.
type framework struct {
	// importPath matches its packages.
	importPath *regexp.Regexp
	// calls maps its functions to the types that they set or return.
	calls map[string][]string
	// constants matches those whose value is the part of the name that it captures.
	constants *regexp.Regexp
}

var ready, synced = []string{"Ready"}, []string{"Synced"}

var frameworks = []framework{
	{regexp.MustCompile(`crossplane/crossplane(-runtime)?/`), map[string][]string{
		"Available": ready, "Unavailable": ready, "Creating": ready, "Deleting": ready,
		"ReconcileSuccess": synced, "ReconcileError": synced, "ReconcilePaused": synced,
	}, regexp.MustCompile(`^Type(Ready|Synced|Healthy)$`)},
	{regexp.MustCompile(`^knative\.dev/pkg/`), map[string][]string{"NewLivingConditionSet": ready, "NewBatchConditionSet": {"Succeeded"}},
		regexp.MustCompile(`^Condition(Ready|Succeeded)$`)},
	{regexp.MustCompile(`awslabs/operatorpkg/`), map[string][]string{"NewReadyConditions": ready, "NewSucceededConditions": {"Succeeded"}},
		regexp.MustCompile(`^Condition(Ready|Succeeded)$`)},
	{regexp.MustCompile(`fluxcd/pkg/`), map[string][]string{
		"MarkReconciling": {"Reconciling"}, "ProgressiveStatus": {"Reconciling"}, "MarkStalled": {"Stalled"},
	}, regexp.MustCompile(`^(Ready|Stalled|Reconciling|Healthy)Condition$`)},
	{regexp.MustCompile(`^sigs\.k8s\.io/cluster-api/`), map[string][]string{"SetSummary": ready, "EnsurePausedCondition": {"Paused"}},
		regexp.MustCompile(`^(Ready|Paused|Available|Deleting)(?:V1Beta\d)?Condition$`)},
	{regexp.MustCompile(`^sigs\.k8s\.io/gateway-api/`), nil,
		regexp.MustCompile(`^(?:Policy|Gateway|Route|Listener)Condition(Accepted|Programmed|ResolvedRefs|Ready)$`)},
	{regexp.MustCompile(`aws-controllers-k8s/runtime/`), map[string][]string{
		"SetSynced": {"ACK.ResourceSynced"}, "SetTerminal": {"ACK.Terminal"}, "SetRecoverable": {"ACK.Recoverable"},
	}, regexp.MustCompile(`^ConditionType(Ready)$`)},
}

func frameworkOf(importPath string) *framework {
	if i := slices.IndexFunc(frameworks, func(f framework) bool { return f.importPath.MatchString(importPath) }); i >= 0 {
		return &frameworks[i]
	}
	return nil
}

func isFramework(importPath string) bool { return frameworkOf(importPath) != nil }

// frameworkConstant returns the value of a framework's constant, or "".
func frameworkConstant(name foreignName) string {
	if f := frameworkOf(name.importPath); f != nil {
		if m := f.constants.FindStringSubmatch(name.name); m != nil {
			return m[1]
		}
	}
	return ""
}

// indexFramework records what a call into a framework sets.
func (c *code) indexFramework(call site) {
	n := call.Node().(*ast.CallExpr)
	name, library := nameOf(n.Fun), c.libraryOf(call)
	switch {
	case library == "":
	case strings.Contains(library, "crossplane") && (name == "ManagedKind" || name == "NewReconciler"):
		c.indexCrossplane(call, name, library)
	case strings.Contains(library, "openshift/library-go") && startsWith(name, "new"):
		doubtConditions(c.lost(call).maybe, "a controller of library-go is started at "+c.where(call), libraryGoCondition.MatchString)
	case isFramework(library) && frameworkOf(library).calls[name] != nil:
		to := c.resolve(c.firstOwner(sitesOf(call, n.Args), site{}))
		if len(to.sure) == 0 || startsWith(name, "new reconcile") {
			to = c.destinationOf(call)
		}
		for _, conditionType := range frameworkOf(library).calls[name] {
			c.addCondition(conditionType, call, to)
		}
	}
}

var libraryGoCondition = regexp.MustCompile(`(Degraded|Available|Progressing|Upgradeable)$`)

// indexCrossplane records the reconcilers that are given a kind by the variable that names it. That of a managed
// resource sets Ready and Synced, and that of a provider config only counts its users.
func (c *code) indexCrossplane(call site, name, library string) {
	for use := range c.declarationOrFile(call).Preorder(&ast.SelectorExpr{}) {
		at := site{use}
		kind, ok := strings.CutSuffix(nameOf(at.expr()), "GroupVersionKind")
		object := c.objectOf(at)
		if !ok || object == nil || object.Pkg() == nil {
			continue
		}
		root, _ := object.Pkg().Scope().Lookup(kind).(*types.TypeName)
		switch own := c.roots[root]; {
		case name == "ManagedKind" && call.Contains(use):
			c.addCondition("Ready", call, reach{sure: own})
			c.addCondition("Synced", call, reach{sure: own})
		case strings.HasSuffix(library, "/providerconfig"):
			for _, k := range own {
				k.fields[foreignKey("users")] = []site{call}
			}
		}
	}
}

func (c *code) declarationOrFile(at site) site {
	if f := c.declarationAround(at); f != nil {
		return f.site
	}
	return at
}

// indexACK records what ACK's runtime sets, at the method through which it stores a kind's conditions.
func (c *code) indexACK() {
	for _, f := range c.methods["ReplaceConditions"] {
		runtime := c.RequiredVersion(c.fileOf(f.site).pkg, "github.com/aws-controllers-k8s/runtime")
		if runtime == "" {
			continue
		}
		to := reach{sure: c.namedIn(f.site)}
		c.addCondition("ACK.ResourceSynced", f.site, to)
		if semver.Compare(runtime, "v0.53.0") >= 0 {
			c.addCondition("Ready", f.site, to)
		}
		doubtConditions(to.sure, "ACK's runtime may set it", func(name string) bool { return strings.HasPrefix(name, "ACK.") })
	}
}
