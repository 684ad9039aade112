package gotypes

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/colvet/colvet/internal/schema/crd"
)

const largestScript = 256 << 10

// readSmall returns nil for a file that is too large to be a script, or cannot be read.
func readSmall(name string) []byte {
	if info, err := os.Stat(name); err != nil || info.Size() > largestScript {
		return nil
	}
	text, _ := os.ReadFile(name)
	return text
}

// patchingScript returns the text of a small script or program that speaks of patching a status, or else nil.
func patchingScript(name string) []byte {
	if !MayBeScript(name) {
		return nil
	}
	text := readSmall(name)
	if !bytes.Contains(text, []byte("status")) || !bytes.Contains(bytes.ToLower(text), []byte("patch")) {
		return nil
	}
	// One that names the columns holds or edits a CRD, whose paths only look like writes.
	if bytes.Contains(text, []byte(crd.ColumnsKey)) || !writesStatus.Match(text) {
		return nil
	}
	return text
}

// MayBeScript reports whether a file of that name is looked through for patches to a status.
func MayBeScript(name string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".py", ".rs", ".jq"}, filepath.Ext(name))
}

var writesStatus = regexp.MustCompile(`subresource|/status|patch\w*_status|["']status\\?["']|\.status\.[\w.]+ *= `)
