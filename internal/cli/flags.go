package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/server/plane/cluster"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/spell"
)

// runFlags are the flags of every command that runs the pipeline.
type runFlags struct {
	pipeline.Options
	kubectl      clientcmd.ConfigOverrides
	kubectlFlags *pflag.FlagSet
	onlyRules    []string
}

// listedKubectlFlags are shown in help. kubectl's other connection flags work too.
var listedKubectlFlags = []string{"context", "namespace", "as", "request-timeout"}

func addRunFlags(cmd *cobra.Command) *runFlags {
	f := &runFlags{kubectlFlags: pflag.NewFlagSet("kubectl", pflag.ContinueOnError)}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.Config, "config", "", "config `file` (default: the nearest .colvet.yaml upward)")
	flags.StringVar(&f.Plane, "plane", "", "the API server to use: embedded, envtest or cluster (default embedded, or envtest with --builtins)")
	flags.BoolVar(&f.Builtins, "builtins", false, "check Kubernetes' built-in resources")
	flags.StringArrayVar(&f.Fixtures, "fixtures", nil, "file or folder `path` of sample objects; repeats")
	flags.StringArrayVar(&f.Exceptions, "exceptions", nil, "file or folder `path` of exceptions; repeats (default .colvet/exceptions)")
	flags.StringVar(&f.Snapshots, "snapshots", "", "`folder` of table snapshots")
	flags.StringArrayVar(&f.GoTypes, "go-types", nil, "`folder` of API packages; repeats (default: found in the repository)")
	flags.StringArrayVar(&f.Resources, "resource", nil, "only the resource with this `name`; repeats")
	flags.StringArrayVar(&f.Groups, "group", nil, "only the API group with this `name`, a pattern such as *.example.com, or core; repeats")
	flags.StringArrayVar(&f.IgnoreResources, "ignore-resource", nil, "leave out the resource with this `name`; repeats")
	flags.StringArrayVar(&f.Excludes, "exclude", nil, "leave out files that match this .gitignore `pattern`; repeats")
	flags.StringArrayVar(&f.HelmValues, "values", nil, "values `file` for Helm charts; repeats")
	flags.StringArrayVar(&f.HelmSet, "set", nil, "`key=value` for Helm charts; repeats")
	flags.StringVar((*string)(&f.FailOn), "fail-on", "", "lowest `level` that fails: error or warning (default error)")
	flags.BoolVar(&f.FailOnSkip, "fail-on-skip", false, "fail if anything was skipped")
	flags.IntVar(&f.Width, "width", 0, fmt.Sprintf("widest table allowed without -o wide, in `characters` (default %d)", config.DefaultWidth))
	flags.DurationVar(&f.Timeout, "timeout", pipeline.DefaultTimeout, "time limit of the whole run")
	flags.StringVar(&f.Kubeconfig, "kubeconfig", "", "kubeconfig `file`, for --plane cluster or --etcd")
	clientcmd.BindOverrideFlags(&f.kubectl, f.kubectlFlags, clientcmd.RecommendedConfigOverrideFlags(""))
	f.kubectlFlags.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains(listedKubectlFlags, flag.Name)
		if flag.Name == "server" {
			flag.Shorthand = "s"
		}
		flags.AddFlag(flag)
	})
	flags.IntVar(&f.Sample, "sample", pipeline.DefaultSample, "most `objects` to read of each resource in a cluster")
	flags.BoolVar(&f.ShowValues, "show-values", false, "put a cluster's cell values in reports")
	flags.StringVar(&f.Etcd, "etcd", "", "`address` of the etcd behind a test server of your own, to store the fixtures in")
	flags.StringVar(&f.EtcdPrefix, "etcd-prefix", seed.DefaultPrefix, "key `prefix` in that etcd")
	complete(cmd, "plane", model.PlaneEmbedded, model.PlaneEnvtest, model.PlaneCluster)
	complete(cmd, "fail-on", string(model.Error), string(model.Warning))
	return f
}

func complete(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// request resolves the flags. Its progress goes to a terminal until done is called.
func (f *runFlags) request(cmd *cobra.Command, inputs []string) (req *pipeline.Request, done func(), err error) {
	opts := f.Options
	opts.Inputs = inputs
	opts.Stdin = cmd.InOrStdin()
	opts.Context = f.kubectl.CurrentContext
	opts.Namespace = f.kubectl.Context.Namespace
	if opts.Timeout <= 0 || opts.Sample <= 0 {
		return nil, nil, model.Inputf("--timeout and --sample must be above 0")
	}
	given := ""
	f.kubectlFlags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			given = flag.Name
		}
	})
	isHandedOver := opts.Etcd != "" && opts.Kubeconfig != ""
	if opts.Plane == model.PlaneCluster || isHandedOver {
		if opts.RESTConfig, err = cluster.LoadConfig(opts.Kubeconfig, &f.kubectl); err != nil {
			return nil, nil, err
		}
	} else if given != "" && opts.Etcd == "" {
		return nil, nil, model.Inputf("--%s is for a server of yours; add --plane cluster to read it", given)
	}
	if req, err = pipeline.Resolve(opts); err != nil {
		return nil, nil, err
	}
	for _, id := range f.onlyRules {
		if rules.Find(id) == nil {
			return nil, nil, model.Inputf("unknown rule %q; %s", id, spell.Hint(id, rules.IDs()))
		}
	}
	req.OnlyRules = f.onlyRules
	limit(cmd, req)
	req.Progress, done = showProgress(cmd.ErrOrStderr())
	return req, done, nil
}

// run resolves the flags and runs the pipeline. prepare may refuse or adjust the request first.
func (f *runFlags) run(cmd *cobra.Command, inputs []string, prepare ...func(*pipeline.Request) error) (*pipeline.Result, error) {
	req, done, err := f.request(cmd, inputs)
	if err != nil {
		return nil, err
	}
	defer done()
	for _, step := range prepare {
		if err := step(req); err != nil {
			return nil, err
		}
	}
	return pipeline.Run(cmd.Context(), req)
}

func (f *runFlags) addRuleFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.onlyRules, "rule", nil, "only the rule with this `ID`; repeats")
	complete(cmd, "rule", rules.IDs()...)
}
