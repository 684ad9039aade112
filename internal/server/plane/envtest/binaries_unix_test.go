//go:build unix

package envtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	upstream "sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/colvet/colvet/internal/model"
)

func TestWhereBinariesAreLookedFor(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_DATA_HOME", "PATH"} {
		t.Setenv(variable, t.TempDir())
	}
	t.Setenv("KUBEBUILDER_ASSETS", "")
	_, err := findBinaries()
	require.ErrorIs(t, err, model.ErrNoVerdict)
	require.ErrorContains(t, err, "make servers")

	store, err := upstream.SetupEnvtestDefaultBinaryAssetsDirectory()
	require.NoError(t, err)
	platform := "-" + runtime.GOOS + "-" + runtime.GOARCH
	assets := t.TempDir()
	// Each place wins over those before it.
	for _, dir := range []string{os.Getenv("PATH"), filepath.Join(store, "1.9.0"+platform), filepath.Join(store, "1.34.1"+platform), assets} {
		if dir == assets {
			t.Setenv("KUBEBUILDER_ASSETS", assets)
			_, err = findBinaries()
			require.ErrorContains(t, err, "holds no kube-apiserver", "another release must not stand in")
		}
		require.NoError(t, os.MkdirAll(dir, 0o700))
		want := binaries{filepath.Join(dir, "kube-apiserver"), filepath.Join(dir, "etcd")}
		require.NoError(t, os.WriteFile(want.apiserver, nil, 0o700))
		require.NoError(t, os.WriteFile(want.etcd, nil, 0o700))
		got, err := findBinaries()
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
