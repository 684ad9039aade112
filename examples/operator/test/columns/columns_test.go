package columns_test

import (
	"testing"

	"github.com/colvet/colvet/colvettest"
)

// TestColumns checks what kubectl get prints for the CRDs that .colvet.yaml names.
func TestColumns(t *testing.T) {
	colvettest.Check(t, colvettest.Options{})
}
