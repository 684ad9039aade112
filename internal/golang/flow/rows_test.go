package flow

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARowMayGiveTheImportPathAsItIsImported(t *testing.T) {
	for _, importPath := range []string{"example.com/kit/v2", "example.com/kit/v2/state", "example.com/kit/v3/pkg/state"} {
		x := indexRows([]library{{importPaths: importPath, rows: []row{{"Mark", uses}}}})
		assert.Contains(t, x.effects, calleeOf(importPath, "", "Mark").library)
	}
}
