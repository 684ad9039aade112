package pipeline

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
)

const configured = `-- .colvet.yaml --
inputs: [api]
excludes: [old]
exceptions: [known]
fixtures: [samples]
snapshots: golden
width: 99
failOn: warning
-- api/oven.yaml --
CRD Oven
`

func resolve(t *testing.T, opts Options) *Request {
	t.Helper()
	req, err := Resolve(opts)
	require.NoError(t, err)
	return req
}

func TestDefaults(t *testing.T) {
	filetest.Enter(t, "-- crds/oven.yaml --\nCRD Oven\n")
	req := resolve(t, Options{})
	assert.Equal(t, model.PlaneEmbedded, req.Plane)
	assert.Equal(t, []string{"crds"}, req.Inputs)
	assert.Equal(t, []string{"."}, req.DiscoverIn)
	assert.Equal(t, []string{filepath.FromSlash(config.ExceptionsDir)}, req.Exceptions)
	assert.Equal(t, config.DefaultWidth, req.Settings.Width)
	assert.Equal(t, model.Error, req.FailOn)
	assert.Equal(t, model.PlaneEnvtest, resolve(t, Options{Builtins: true}).Plane)
}

func TestTheConfigFillsInWhatFlagsLeaveOut(t *testing.T) {
	filetest.Enter(t, configured)
	req := resolve(t, Options{})
	assert.Equal(t, []string{"api"}, req.Inputs)
	assert.Empty(t, req.DiscoverIn)
	assert.Equal(t, []listing.Exclude{{Pattern: "old", Dir: "."}}, req.Patterns)
	assert.Equal(t, []string{"known"}, req.Exceptions)
	assert.Equal(t, 99, req.Settings.Width)
	assert.Equal(t, model.Warning, req.FailOn)

	req = resolve(t, Options{Excludes: []string{"new"}, Exceptions: []string{"mine"}, Width: 80, FailOn: model.Error})
	assert.Equal(t, []listing.Exclude{{Pattern: "new", Dir: "."}}, req.Patterns)
	assert.Equal(t, []string{"mine"}, req.Exceptions)
	assert.Equal(t, 80, req.Settings.Width)
	assert.Equal(t, model.Error, req.FailOn)

	req = resolve(t, Options{Inputs: []string{"api/oven.yaml"}})
	assert.Equal(t, []listing.Exclude{{Pattern: "old", Dir: ".", Contested: true}}, req.Patterns)
}

func TestTheConfigNeitherNarrowsNorSeedsACluster(t *testing.T) {
	filetest.Enter(t, configured)
	req := resolve(t, Options{Plane: model.PlaneCluster, RESTConfig: &rest.Config{}})
	assert.Empty(t, req.Inputs)
	assert.Empty(t, req.Fixtures)
	assert.Empty(t, req.Snapshots)
}

func TestOptionsThatMakeNoSense(t *testing.T) {
	filetest.Enter(t, "")
	server := &rest.Config{}
	for name, opts := range map[string]Options{
		"an unknown plane":              {Plane: "cloud"},
		"built-ins on embedded":         {Plane: model.PlaneEmbedded, Builtins: true},
		"etcd on a cluster":             {Plane: model.PlaneCluster, Etcd: "127.0.0.1:1", RESTConfig: server},
		"etcd with no server":           {Etcd: "127.0.0.1:1"},
		"built-ins in somebody's etcd":  {Etcd: "127.0.0.1:1", RESTConfig: server, Builtins: true},
		"a context for colvet's server": {Context: "prod"},
		"a namespace for it":            {Namespace: "default"},
		"fixtures on a cluster":         {Plane: model.PlaneCluster, RESTConfig: server, Fixtures: []string{"samples"}},
		"golden tables on a cluster":    {Plane: model.PlaneCluster, RESTConfig: server, Snapshots: "golden"},
		"failing on off":                {FailOn: model.Off},
		"a negative width":              {Width: -1},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Resolve(opts)
			require.ErrorIs(t, err, model.ErrInput)
		})
	}
}

func TestWhichRunsOwnTheGoldenTables(t *testing.T) {
	filetest.Enter(t, configured)
	for name, c := range map[string]struct {
		opts Options
		want bool
	}{
		"the project's own inputs":          {Options{}, true},
		"some of its resources":             {Options{Resources: []string{"ovens"}}, false},
		"a folder, and the config's tables": {Options{Inputs: []string{"api"}}, false},
		"a folder, and tables named for it": {Options{Inputs: []string{"api"}, Snapshots: "golden"}, true},
		"a single file":                     {Options{Inputs: []string{"api/oven.yaml"}, Snapshots: "golden"}, false},
	} {
		assert.Equal(t, c.want, resolve(t, c.opts).ownsGolden(), name)
	}
}

func TestWithConfigReadsOtherInputsAndJudgesAlike(t *testing.T) {
	filetest.Enter(t, configured)
	other := resolve(t, Options{}).WithConfig(&config.Config{Inputs: []string{"older"}, Settings: config.Settings{Width: 50}})
	assert.Equal(t, []string{"older"}, other.Inputs)
	assert.Empty(t, other.Fixtures)
	assert.Equal(t, 99, other.Settings.Width)
	assert.Equal(t, model.Warning, other.FailOn)
}
