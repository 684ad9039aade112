package envtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	upstream "sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/colvet/colvet/internal/model"
)

const waysToGetBinaries = `Get them in one of these ways:
  in a clone of colvet:  make servers, which builds them and prints the folder to put in KUBEBUILDER_ASSETS
  with setup-envtest:    go run sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3 use
  from conda-forge:      install kubernetes-server and etcd, and put them on PATH
CRDs need neither on the default plane, --plane embedded.`

type binaries struct{ apiserver, etcd string }

// findBinaries looks in KUBEBUILDER_ASSETS, then setup-envtest's store, then PATH.
func findBinaries() (binaries, error) {
	dirs := storeFolders()
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		// The variable picks a release. Going on to another one would pass on the wrong server.
		if look("kube-apiserver", assets) == "" {
			return binaries{}, model.NoVerdictf("KUBEBUILDER_ASSETS is %s, which holds no kube-apiserver; "+
				"envtest needs kube-apiserver and etcd. %s", assets, waysToGetBinaries)
		}
		dirs = slices.Insert(dirs, 0, assets)
	}
	dirs = append(dirs, filepath.SplitList(os.Getenv("PATH"))...)
	b := binaries{apiserver: look("kube-apiserver", dirs...), etcd: look("etcd", dirs...)}
	for _, missing := range [][2]string{{b.apiserver, "kube-apiserver"}, {b.etcd, "etcd"}} {
		if missing[0] == "" {
			return b, model.NoVerdictf("envtest needs kube-apiserver and etcd, and %s is not in KUBEBUILDER_ASSETS, "+
				"setup-envtest's store or PATH. %s", missing[1], waysToGetBinaries)
		}
	}
	return b, nil
}

func look(name string, dirs ...string) string {
	for _, dir := range dirs {
		if abs, err := filepath.Abs(filepath.Join(dir, name)); err == nil && dir != "" {
			if path, err := exec.LookPath(abs); err == nil {
				return path
			}
		}
	}
	return ""
}

// storeFolders lists the releases that setup-envtest has fetched for this machine, newest first.
func storeFolders() []string {
	store, err := upstream.SetupEnvtestDefaultBinaryAssetsDirectory()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(store)
	releases := map[string]*version.Version{}
	var dirs []string
	for _, entry := range entries {
		name, ours := strings.CutSuffix(entry.Name(), "-"+runtime.GOOS+"-"+runtime.GOARCH)
		if release, err := version.ParseGeneric(name); ours && err == nil {
			dir := filepath.Join(store, entry.Name())
			dirs = append(dirs, dir)
			releases[dir] = release
		}
	}
	slices.SortFunc(dirs, func(a, b string) int {
		order, _ := releases[b].Compare(releases[a].String())
		return order
	})
	return dirs
}
