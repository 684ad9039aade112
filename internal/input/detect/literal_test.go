package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func TestHasLiteralTables(t *testing.T) {
	const spec = "spec:\n  group: example.com\n  versions:\n  - name: v1\n"
	for text, want := range map[string]bool{
		"{{ if .Values.on }}\n" + spec + "{{ end }}\n":                                    true,
		"metadata:\n  labels: {{- include \"labels\" . | nindent 4 }}\n" + spec:           true,
		spec + "{{ if .Values.hook }}\n  conversion:\n    name: {{ .Name }}\n{{ end }}\n": true,
		spec + "    description: like {{`{{ .Name }}`}}\n":                                true,
		spec + "{{ if .Values.next }}\n  - name: v2\n{{ end }}\n":                         false,
		spec + "    served: {{ .Values.served }}\n":                                       false,
		spec + "    {{- include \"columns\" . | nindent 4 }}\n":                           false,
	} {
		assert.Equal(t, want, HasLiteralTables(yamlfile.New("t.yaml", []byte(text))), text)
	}
}
