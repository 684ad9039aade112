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

// patchingScript returns the text of a small script or program that speaks of patching a status, or else nil.
func patchingScript(name string) []byte {
	if !MayBeScript(name) {
		return nil
	}
	if info, err := os.Stat(name); err != nil || info.Size() > largestScript {
		return nil
	}
	text, _ := os.ReadFile(name)
	if !bytes.Contains(text, []byte("status")) || !bytes.Contains(bytes.ToLower(text), []byte("patch")) ||
		bytes.Contains(text, []byte(crd.ColumnsKey)) || !writesStatus.Match(text) {
		return nil
	}
	return text
}

// MayBeScript reports whether a file of that name is looked through for patches to a status.
func MayBeScript(name string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".py", ".rs", ".jq"}, filepath.Ext(name))
}

var writesStatus = regexp.MustCompile(`subresource|/status|patch\w*_status|["']status\\?["']|\.status\.[\w.]+ *= `)
