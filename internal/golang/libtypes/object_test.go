package libtypes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/golang/libtypes"
)

// controller-runtime declares it as an alias, which reflection does not see.
func TestAClientsObjectIsLinked(t *testing.T) {
	assert.False(t, libtypes.IsOpaque(libtypes.NewSet().DeclareType(controllerRuntime+"/pkg/client", "Object", 0)))
}
