package colvet

import (
	"io"
	"time"

	"k8s.io/client-go/rest"
)

// Options says what to check, and where. The zero value checks what .colvet.yaml names, or else all that
// the project defines, on the embedded plane. A field that is set overrides the config.
type Options struct {
	// Inputs are files, folders, Helm charts and kustomizations, or "-" for Stdin.
	Inputs []string
	// Excludes are .gitignore patterns of files to leave out.
	Excludes []string
	// HelmValues and HelmSet go to helm template as --values and --set.
	HelmValues []string
	HelmSet    []string
	// Stdin is read for the input "-".
	Stdin io.Reader

	// Config is the config file. Empty means the nearest .colvet.yaml upward.
	Config string
	// Fixtures are files and folders of objects to seed. Without them, objects are generated.
	Fixtures []string
	// Exceptions are files and folders of exceptions. Empty means .colvet/exceptions.
	Exceptions []string
	// GoTypes are folders of API packages. Empty means api/ of the Go project that holds the CRDs.
	GoTypes []string
	// Snapshots is a folder of table snapshots to compare with. Empty means none.
	Snapshots string

	// Plane is "embedded", "envtest" or "cluster". Empty means embedded, or envtest with Builtins or Etcd.
	Plane string
	// Builtins adds Kubernetes' built-in resources.
	Builtins bool
	// Resources and Groups narrow the run, and IgnoreResources leaves some out. Empty means all.
	Resources       []string
	Groups          []string
	IgnoreResources []string

	// FailOn is the lowest level that fails the run. Empty means "error".
	FailOn Severity
	// FailOnSkip fails the run if anything was skipped.
	FailOnSkip bool
	// Width is the widest plain table that passes. Zero means 120.
	Width int
	// Timeout bounds the whole run. Zero means five minutes.
	Timeout time.Duration
	// Progress is told each step, one call at a time. It may be nil.
	Progress func(step string)

	// Kubeconfig and Context name a server of yours, for the cluster plane or with Etcd. Empty means kubectl's.
	Kubeconfig string
	Context    string
	// RESTConfig stands in for both.
	RESTConfig *rest.Config
	// Namespace limits a cluster's rows to one namespace. Empty means all.
	Namespace string
	// Sample is the most objects to read of each resource in a cluster. Zero means 200.
	Sample int
	// ShowValues puts a cluster's rows in the report.
	ShowValues bool
	// Etcd is the loopback address of the etcd behind a test server of yours. The fixtures are then stored there.
	Etcd string
	// EtcdPrefix is the server's key prefix. Empty means /registry.
	EtcdPrefix string
}
