package helm

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func TestSwitchesComeFromTheConditionsAroundACRD(t *testing.T) {
	for template, want := range map[string]string{
		"{{ if .Values.crds.on }}\nCRD\n{{ end }}":                                     "crds.on=true",
		"{{ if (.Values.crds).on }}\nCRD\n{{ end }}":                                   "crds.on=true",
		"{{ if not $.Values.skip }}\nCRD\n{{ end }}":                                   "skip=false",
		"{{ if and .Values.a (or .Values.b .Values.c) }}\nCRD\n{{ end }}":              "a=true b=true",
		"{{ if .Values.a }}\nx\n{{ else if eq .Values.mode \"big\" }}\nCRD\n{{ end }}": "a=false mode=big",
		"{{ if eq .Values.mode \"small\" }}\nx\n{{ else }}\nCRD\n{{ end }}":            "mode=not-small",
		"{{ if .Values.a }}\nx\n{{ end }}\nCRD\n":                                      "",
		"{{ if include \"x\" . }}\nCRD\n{{ end }}":                                     "",
	} {
		line := 1 + strings.Count(template[:strings.Index(template, "CRD")], "\n")
		got := new(chart).switchesFor(missing{Head: detect.Head{Line: line}, file: yamlfile.New("t.yaml", []byte(template))})
		assert.Equal(t, want, strings.Join(got, " "), template)
	}
}
