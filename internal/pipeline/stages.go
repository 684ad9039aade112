package pipeline

import (
	"os"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
)

// These give each stage the part of the request that concerns it.

func (r *Request) inputOptions(release func() (string, error)) input.Options {
	return input.Options{
		Options: source.Options{
			Paths: r.Inputs, Excludes: r.Patterns, Stdin: r.Stdin, Helm: helm.Renderer{Values: r.HelmValues, Set: r.HelmSet, Release: release},
		},
		DiscoverIn: r.DiscoverIn, Fixtures: r.Fixtures, GoTypes: r.GoTypes, FindGo: r.StartsServer(), ServersIn: r.serversIn(), Packages: r.Packages,
		IsWholeAPI: r.readsWholeAPI(),
	}
}

func (r *Request) selection() input.Selection {
	return input.Selection{Resources: r.Resources, Groups: r.Groups, Ignore: r.IgnoreResources}
}

func (r *Request) serverOptions() server.Options {
	return server.Options{
		Plane: r.Plane, Builtins: r.Builtins, Config: r.RESTConfig, Etcd: r.Etcd, EtcdPrefix: r.EtcdPrefix,
		Namespace: r.Namespace, Sample: r.Sample, Converted: r.converted,
	}
}

func (r *Request) policy(now time.Time) judge.Policy {
	return judge.Policy{
		Settings: r.Settings, Selection: r.selection(), FailOn: r.FailOn, FailOnSkip: r.FailOnSkip, Now: now,
		WithholdRows: r.Plane == model.PlaneCluster && !r.ShowValues, GoTypes: r.GoTypes, OnlyRules: r.OnlyRules,
		ReadsRealObjects: !r.StartsServer() && r.converted == nil,
		Scope: judge.Scope{
			CRDs: r.wantsCRDs(), Builtins: r.Builtins, HasFixtures: len(r.Fixtures) > 0,
			WholeProject: r.Implicit && !r.narrowed,
			OwnsGolden:   r.ownsGolden(),
		},
	}
}

// readsWholeAPI holds where the inputs are the project's own or whole folders, and no flag leaves any of it out.
func (r *Request) readsWholeAPI() bool {
	if !r.StartsServer() || r.narrowed {
		return false
	}
	return r.Implicit || allFolders(r.Inputs)
}

// ownsGolden holds where the golden tables are for just these inputs, so that one with no resource is an orphan.
// The config's are for the project's own inputs, and not for any that the caller names.
func (r *Request) ownsGolden() bool {
	areNamedTogether := r.Implicit || r.ownSnapshots
	return areNamedTogether && r.readsWholeAPI()
}

// allFolders is false when single files are named, which may be only some of an API.
func allFolders(paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
}
