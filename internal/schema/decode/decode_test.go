package decode_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestRefusalsNameTheLine(t *testing.T) {
	sound := filetest.CRD("Oven", ".status.phase")
	for _, c := range []struct{ old, with, want string }{
		{"jsonPath: .status", "JSONPath: .status", "crd.yaml:13: a server would refuse"},
		{"      type: string\n", "      type: text\n", "crd.yaml:14: a server would refuse"},
		{"k8s.io/v1", "k8s.io/v2", "crd.yaml:1: a CRD cannot have apiVersion"},
	} {
		_, err := crdtest.Read(strings.Replace(sound, c.old, c.with, 1))
		assert.ErrorContains(t, err, c.want)
	}
}
