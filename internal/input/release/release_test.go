package release

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestContains(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "1.34": true, ">=1.34": true, "<=1.34": true, ">1.34.2": true, ">=1.30, <1.35": true, "!=1.33": true,
		">1.34": false, "<1.34": false, ">=v1.35": false, "=1.34.2": false, ">=1.30 <1.34": false, "!=1.34": false,
	} {
		r, err := ParseRange(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, r.Contains("v1.34.3-eks-1a2b"), text)
	}
	for _, text := range []string{"1", "~1.34", ">=1.30 || <1.20", "1.x"} {
		_, err := ParseRange(text)
		assert.Error(t, err, text)
	}
}
