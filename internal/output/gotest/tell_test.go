package gotest

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
)

// spec is a test with no subtests, as Ginkgo's is.
type spec struct {
	testing.TB
	log      string
	failures []string
	deadline time.Time
}

func (s *spec) Logf(format string, args ...any) { s.log += fmt.Sprintf(format, args...) }
func (s *spec) Errorf(format string, args ...any) {
	s.failures = append(s.failures, fmt.Sprintf(format, args...))
}
func (s *spec) Deadline() (time.Time, bool) { return s.deadline, !s.deadline.IsZero() }

func TestASpecFailsOnceWithAllThatFails(t *testing.T) {
	s := &spec{TB: t}
	Tell(s, &model.Report{
		Findings: []model.Finding{
			{Resource: "as", Rule: "dead-path", Severity: model.Error, Failing: true},
			{Resource: "bs", Rule: "missing-age", Severity: model.Warning},
		},
		Skipped: []model.Skip{{Resource: "cs", Reason: "forbidden", Failing: true}},
	})

	require.Len(t, s.failures, 1)
	assert.Regexp(t, `(?s)dead-path.*skipped: cs: forbidden`, s.failures[0])
	assert.NotContains(t, s.failures[0], "missing-age")
	assert.Contains(t, s.log, "missing-age")
}

func TestTimeoutEndsBeforeTheTestDoes(t *testing.T) {
	assert.Equal(t, time.Hour, Timeout(&spec{}, time.Hour))
	assert.Less(t, Timeout(&spec{deadline: time.Now().Add(time.Minute)}, time.Hour), 55*time.Second)
}

func TestLocateLooksUpward(t *testing.T) {
	assert.Equal(t, "paths.go", Locate("paths.go"))
	assert.Equal(t, filepath.FromSlash("../../../go.mod"), Locate("go.mod"))
	assert.Equal(t, filepath.FromSlash("../../../docs/not-yet"), Locate("docs/not-yet"))
}
