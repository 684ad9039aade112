// Package filetest lays small projects out for tests. Enter takes a txtar archive, writes its files into a temp folder
// and makes that the current one. A line such as "CRD Oven" in the archive stands for a whole CRD.
package filetest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// crdLine stands for a whole CRD: "CRD Oven", and then perhaps the path of its Phase column, or - for no columns.
var crdLine = regexp.MustCompile(`(?m)^CRD (\w+)(?: (\S+))?\n`)

// Enter writes the files of a txtar archive into a new folder, and makes that the current one. In Go files an
// apostrophe stands for a backquote.
func Enter(t *testing.T, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	Write(t, archive)
}

// Write is Enter in the current folder.
func Write(t *testing.T, archive string) {
	t.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		text := crdLine.ReplaceAllStringFunc(string(f.Data), func(line string) string {
			m := crdLine.FindStringSubmatch(line)
			return CRD(m[1], cmp.Or(m[2], ".status.phase"))
		})
		if filepath.Ext(f.Name) == ".go" {
			text = strings.ReplaceAll(text, "'", "`")
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(f.Name), 0o755))
		require.NoError(t, os.WriteFile(f.Name, []byte(text), 0o644))
	}
}

// Git runs a git command in the current folder.
func Git(t *testing.T, args ...string) {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

// CRD returns a CRD of example.com whose Phase column reads the path: .status.phase works, and - means no columns.
// The path stands on line 13.
func CRD(kind, path string) string {
	columns := "    additionalPrinterColumns:\n    - name: Phase\n      jsonPath: " + path + "\n      type: string\n" +
		"    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}\n"
	if path == "-" {
		columns = ""
	}
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[1]ss.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: %[2]s, plural: %[1]ss}
  versions:
  - name: v1
%[3]s    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, properties: {phase: {type: string}}}
`, strings.ToLower(kind), kind, columns)
}
