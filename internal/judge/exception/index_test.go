package exception

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIndexCovers(t *testing.T) {
	const ovens = "ovens.example.com"
	index := NewIndex([]*Entry{
		{Resource: ovens, Rule: "dead-path", Versions: []string{"v1"}},
		{Resource: "*.example.com", Rule: "dead-path", Versions: []string{"v2"}},
		{Resource: ovens, Rule: "raw-age", Column: "Age"},
	})
	for name, c := range map[string]struct {
		entry Entry
		want  bool
	}{
		"a version by each of two entries": {Entry{Resource: ovens, Rule: "dead-path", Versions: []string{"v1", "v2"}}, true},
		"one version more":                 {Entry{Resource: ovens, Rule: "dead-path", Versions: []string{"v1", "v3"}}, false},
		"all versions":                     {Entry{Resource: ovens, Rule: "dead-path"}, false},
		"the same column":                  {Entry{Resource: ovens, Rule: "raw-age", Column: "Age"}, true},
		"all columns":                      {Entry{Resource: ovens, Rule: "raw-age"}, false},
		"another group":                    {Entry{Resource: "ovens.example.org", Rule: "dead-path", Versions: []string{"v2"}}, false},
	} {
		assert.Equal(t, c.want, index.Covers(&c.entry), name)
	}
}
