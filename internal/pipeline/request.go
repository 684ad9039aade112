package pipeline

import (
	"cmp"
	"context"
	"io"
	"slices"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/server/plane/cluster"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Request is the options with the config and the defaults filled in.
type Request struct {
	Options
	Settings config.Settings
	Patterns []listing.Exclude
	// Root is the project's folder, and ConfigPath its config if it has one.
	Root, ConfigPath string
	ConfigFile       *config.Config
	// given are the options before the config was merged into them.
	given Options
	// Implicit is set when the inputs came from the config, the usual places or discovery.
	Implicit bool
	// Packages are the folders of the inputs that name Go source. They are not among the Inputs.
	Packages []string
	// DiscoverIn lists the folders to search for the project's own resources.
	DiscoverIn []string

	// OnlyRules lists the rules to run, if not all.
	OnlyRules []string
	// Earlier are the resources of a saved report. To select one that is gone since is no typo.
	Earlier []model.Resource
	// converted holds the tables to judge, where a test has made them.
	converted *server.Converted
	// narrowed is set when flags leave out some of what the inputs hold.
	narrowed bool
	// ownSnapshots is set when the golden files were named for these very inputs.
	ownSnapshots bool
}

// Resolve checks the options and completes them. Flags override the config, list by list.
func Resolve(opts Options) (*Request, error) {
	r := &Request{Options: opts, ConfigPath: opts.Config, ownSnapshots: opts.Snapshots != ""}
	r.narrowed = len(opts.Resources)+len(opts.Groups)+len(opts.IgnoreResources)+len(opts.Excludes)+len(opts.HelmSet)+len(opts.HelmValues) > 0
	if err := r.choosePlane(); err != nil {
		return nil, err
	}
	var err error
	if r.ConfigPath == "" {
		if r.ConfigPath, err = config.Find("."); err != nil {
			return nil, err
		}
	}
	c, err := config.Load(r.ConfigPath, rules.IDs())
	if err != nil {
		return nil, err
	}
	r.given = r.Options
	r.merge(c, c.Root("."))
	switch {
	case r.FailOn != model.Error && r.FailOn != model.Warning:
		return nil, model.Inputf("--fail-on is %q; use error or warning", r.FailOn)
	case r.Timeout < 0 || r.Sample < 0 || r.Settings.Width < 0:
		return nil, model.Inputf("--timeout, --sample and --width must be above 0")
	case !r.StartsServer() && r.RESTConfig == nil:
		r.RESTConfig, err = cluster.LoadConfig(r.Kubeconfig, &clientcmd.ConfigOverrides{CurrentContext: r.Context})
	}
	return r, err
}

func (r *Request) choosePlane() error {
	if r.Plane == "" {
		r.Plane = model.PlaneEmbedded
		if r.Builtins || r.Etcd != "" {
			r.Plane = model.PlaneEnvtest
		}
	}
	namesServer := r.Kubeconfig != "" || r.Context != "" || r.RESTConfig != nil
	pointsAtServer := namesServer || r.Namespace != ""
	namesSeededFiles := len(r.Fixtures) > 0 || r.Snapshots != ""
	planes := []string{model.PlaneEmbedded, model.PlaneEnvtest, model.PlaneCluster}
	switch {
	case !slices.Contains(planes, r.Plane):
		return model.Inputf("unknown plane %q; %s", r.Plane, spell.Hint(r.Plane, planes))
	case r.Plane == model.PlaneEmbedded && r.Builtins:
		return model.Inputf("the embedded plane serves only CRDs; for --builtins use --plane envtest or --plane cluster")
	case r.Etcd != "" && r.Plane != model.PlaneEnvtest:
		return model.Inputf("--etcd stores fixtures in a test server of your own, and goes with --plane envtest; the %s plane takes no etcd", r.Plane)
	case r.Etcd != "" && r.Kubeconfig == "" && r.RESTConfig == nil:
		return model.Inputf("--etcd needs the --kubeconfig of the server that stores its objects there")
	case r.Etcd != "" && r.Builtins:
		return model.Inputf("built-in fixtures go only into a server that colvet starts; drop --builtins or --etcd")
	case r.StartsServer() && pointsAtServer:
		return model.Inputf("the %s plane starts its own server and takes no kubeconfig, context or namespace; "+
			"add --plane cluster to read yours, or --etcd to store fixtures in it", r.Plane)
	case r.Plane == model.PlaneCluster && namesSeededFiles:
		return model.Inputf("the cluster plane only reads, so it has no use for --fixtures or --snapshots")
	}
	return nil
}

// merge fills in what the options leave out: from the config, or else from the defaults.
func (r *Request) merge(c *config.Config, root string) {
	r.Root = root
	r.ConfigFile = c
	r.Settings = c.Settings
	r.Settings.Width = cmp.Or(r.Width, c.WidthOrDefault())
	r.FailOn = cmp.Or(r.FailOn, c.FailOn, model.Error)
	r.Timeout = cmp.Or(r.Timeout, DefaultTimeout)
	r.Sample = cmp.Or(r.Sample, DefaultSample)
	r.EtcdPrefix = cmp.Or(r.EtcdPrefix, seed.DefaultPrefix)
	r.Exceptions = firstOf(r.Exceptions, c.ExceptionPaths(root))
	r.HelmValues = firstOf(r.HelmValues, c.HelmValues)
	r.HelmSet = firstOf(r.HelmSet, c.HelmSet)
	// This comes before the inputs are filled in, since it asks whether the caller named any.
	r.Patterns = r.patterns(c)
	if r.Plane != model.PlaneCluster {
		r.Fixtures = firstOf(r.Fixtures, c.Fixtures)
		r.Snapshots = cmp.Or(r.Snapshots, c.Snapshots)
	}
	// On somebody's server an input narrows the run, which only the caller should do.
	if r.StartsServer() {
		r.chooseInputs(c)
	}
	if r.wantsCRDs() {
		r.GoTypes = firstOf(r.GoTypes, c.GoTypes)
	}
	if r.Progress == nil {
		r.Progress = func(string) {}
	}
}

// patterns returns the caller's excludes, or else the config's.
func (r *Request) patterns(c *config.Config) []listing.Exclude {
	var patterns []listing.Exclude
	for _, pattern := range r.Excludes {
		patterns = append(patterns, listing.Exclude{Pattern: pattern, Dir: "."})
	}
	if len(patterns) > 0 {
		return patterns
	}
	patterns = c.Patterns()
	for i := range patterns {
		patterns[i].Contested = len(r.Inputs) > 0
	}
	return patterns
}

// chooseInputs takes the caller's inputs, or else the config's, or else the usual places and a search.
func (r *Request) chooseInputs(c *config.Config) {
	if len(r.Inputs) == 0 {
		r.Implicit = true
		r.Inputs = firstOf(c.Inputs, config.UsualInputs(r.Root))
		if len(c.Inputs) == 0 && !r.Builtins {
			r.DiscoverIn = placesToSearch(r.Root, c.Path != "")
		}
	}
	r.Inputs, r.Packages = input.SplitPackages(r.Inputs)
}

func firstOf(lists ...[]string) []string {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

// WithTimeout bounds a context by the request's time limit.
func (r *Request) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, r.Timeout,
		model.NoVerdictf("timed out after %s; if the run needs longer, raise --timeout", r.Timeout))
}

// StartsServer reports whether the server is colvet's own.
func (r *Request) StartsServer() bool { return r.serverOptions().StartsServer() }

// placesToSearch adds the whole repository to the project's folder, since a test runs in a folder of its own.
func placesToSearch(root string, hasConfig bool) []string {
	top := repo.Root(root)
	if hasConfig || top == "" || top == repo.Absolute(root) {
		return []string{root}
	}
	return []string{root, repo.Relative(".", top)}
}

func (r *Request) wantsCRDs() bool { return len(r.Inputs)+len(r.DiscoverIn)+len(r.Packages) > 0 }

// WithConfig returns the request that the same options make with another config. It judges as this one does.
func (r *Request) WithConfig(c *config.Config) *Request {
	other := &Request{Options: r.given, narrowed: r.narrowed, ownSnapshots: r.ownSnapshots}
	other.merge(c, r.Root)
	other.Settings = r.Settings
	other.FailOn = r.FailOn
	other.Progress = r.Progress
	return other
}

// JudgeConverted makes the request one for the tables that colvettest has written, and nothing else.
func (r *Request) JudgeConverted(from io.Reader) error {
	var err error
	if r.converted, err = server.ReadConverted(from); err != nil {
		return model.Inputf("the tables on standard input cannot be read: %w; use one version of colvet and colvettest", err)
	}
	r.Inputs = nil
	r.Packages = nil
	r.DiscoverIn = nil
	r.Fixtures = nil
	r.GoTypes = nil
	r.Snapshots = ""
	r.Implicit = false
	return nil
}

// serversIn is the folder to search for aggregated apiservers, or "".
func (r *Request) serversIn() string {
	if !r.Implicit || r.Builtins {
		return ""
	}
	return r.Root
}
