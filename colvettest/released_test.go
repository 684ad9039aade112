package colvettest_test

import (
	"time"

	"github.com/colvet/colvet/colvettest"
)

// These use every exported name of the first release with its type, so they compile only while all are kept.
var (
	_ func(colvettest.TB, colvettest.Options) = colvettest.Check
	_ colvettest.TB                           = releasedTB(nil)

	_ = colvettest.Options{
		CRDs: []string{}, Fixtures: []string{}, Exceptions: []string{}, GoTypes: []string{}, Config: "",
		Snapshots: "", UpdateSnapshots: false, Resources: []string{}, Groups: []string{}, FailOn: string(""),
		Plane: string(""), Builtins: false, Kubeconfig: "", Etcd: "", EtcdPrefix: "",
		Binary: "", Timeout: time.Second, Args: []string{},
	}
)

type releasedTB interface {
	Helper()
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}
