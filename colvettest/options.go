package colvettest

import "time"

// Options says what to check. The zero value checks what .colvet.yaml names, or else all that the project
// defines. Relative paths resolve from the package's folder, then upward to the repository's root.
type Options struct {
	// CRDs are files, folders, Helm charts and kustomizations.
	CRDs []string
	// Fixtures are files and folders of objects to seed. Without them, objects are generated.
	Fixtures []string
	// Exceptions are files and folders of exceptions. Empty means the config's, or .colvet/exceptions.
	Exceptions []string
	// GoTypes are folders of API packages. Empty means those found in the repository.
	GoTypes []string
	// Config is the config file. Empty means the nearest .colvet.yaml upward.
	Config string

	// Snapshots is a folder of table snapshots to compare with. Empty means the config's, if it names one.
	Snapshots string
	// UpdateSnapshots rewrites them first. COLVET_UPDATE_SNAPSHOTS=1 does so for every call that sets Snapshots.
	UpdateSnapshots bool

	// Resources and Groups narrow the run. Empty means all.
	Resources []string
	Groups    []string
	// FailOn is "error" or "warning". Empty means the config's, or error.
	FailOn string

	// Plane is "embedded", "envtest" or "cluster". Empty means embedded, or envtest with Builtins or Etcd.
	Plane string
	// Builtins adds Kubernetes' built-in resources.
	Builtins bool
	// Kubeconfig names a server of yours: with Etcd to have the fixtures stored in it, or with the cluster plane to have it read.
	Kubeconfig string
	// Etcd is the loopback address of that server's etcd, and EtcdPrefix its key prefix. Empty means /registry.
	Etcd       string
	EtcdPrefix string

	// Binary is the colvet to run. Empty means COLVET_BIN, else the repository's bin/colvet, else the one on PATH.
	Binary string
	// Timeout bounds the run. Zero means five minutes. The test's own deadline shortens it.
	Timeout time.Duration
	// Args are further flags of colvet check, passed as they are.
	Args []string
}

func (o Options) timeout(t TB) time.Duration {
	timeout := o.Timeout
	if timeout == 0 {
		timeout = 5 * time.Minute
	}
	if limited, ok := t.(interface{ Deadline() (time.Time, bool) }); ok {
		// Ending first gives the cause in place of go test's stack dump.
		if deadline, ok := limited.Deadline(); ok && time.Until(deadline)*9/10 < timeout {
			timeout = time.Until(deadline) * 9 / 10
		}
	}
	return timeout.Round(time.Millisecond)
}

func (o Options) args(timeout time.Duration) []string {
	args := []string{"--timeout=" + timeout.String()}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, "--"+flag+"="+value)
			}
		}
	}
	add("fixtures", locateAll(o.Fixtures)...)
	add("exceptions", locateAll(o.Exceptions)...)
	add("go-types", locateAll(o.GoTypes)...)
	add("config", locate(o.Config))
	add("snapshots", locate(o.Snapshots))
	add("kubeconfig", locate(o.Kubeconfig))
	add("resource", o.Resources...)
	add("group", o.Groups...)
	add("fail-on", o.FailOn)
	add("plane", o.Plane)
	add("etcd", o.Etcd)
	add("etcd-prefix", o.EtcdPrefix)
	if o.Builtins {
		add("builtins", "true")
	}
	args = append(append(args, o.Args...), "--")
	return append(args, locateAll(o.CRDs)...)
}
