package test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
)

// recorder is a testing.TB with no subtests.
type recorder struct {
	testing.TB
	failures strings.Builder
}

func (r *recorder) Logf(string, ...any) {}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.failures, format, args...) }

func (r *recorder) Fatalf(format string, args ...any) { r.Errorf(format, args...) }

// TestCheckIsLikeColvettest runs the table that colvettest runs too.
func TestCheckIsLikeColvettest(t *testing.T) {
	t.Parallel()
	var all []struct {
		Name, Config, FailOn, Plane, Kubeconfig, Fails string
		Inputs, Exceptions, Resources                  []string
	}
	require.NoError(t, json.Unmarshal([]byte(read(t, inRepo("testdata", "go-test", "cases.json"))), &all))
	require.NotEmpty(t, all)
	for _, c := range all {
		r := &recorder{TB: t}
		colvet.Check(r, colvet.Options{
			Inputs: c.Inputs, Exceptions: c.Exceptions, Resources: c.Resources,
			Config: c.Config, FailOn: colvet.Severity(c.FailOn), Plane: c.Plane, Kubeconfig: c.Kubeconfig,
		})
		assert.Contains(t, r.failures.String(), c.Fails, c.Name)
		assert.Equal(t, c.Fails != "", r.failures.Len() > 0, "%s: %s", c.Name, &r.failures)
	}
}
