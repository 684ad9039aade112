package columns_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"

	"github.com/colvet/colvet/colvettest"
)

func TestSuite(t *testing.T) { RunSpecs(t, "Columns") }

// The same check, for a repository whose tests use Ginkgo.
var _ = It("prints useful tables", func() {
	colvettest.Check(GinkgoT(), colvettest.Options{CRDs: []string{"config/crd/bases"}})
})
