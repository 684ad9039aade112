package colvettest

import (
	"os"
	"path/filepath"
	"strings"
)

// defeatCache makes the test depend on files that differ at the next go test: its own executable and the
// folders that go builds in. Listing colvet's inputs would not do, since go test ignores files outside the
// module. It tells so from the spelling alone, so these paths start in the package and climb out.
func defeatCache() {
	executable, _ := os.Executable()
	for _, path := range []string{executable, os.TempDir(), os.Getenv("GOTMPDIR")} {
		if !filepath.IsAbs(path) {
			continue
		}
		volume := filepath.VolumeName(path)
		if strings.EqualFold(volume, filepath.VolumeName(packageDir)) {
			_, _ = os.Stat(packageDir + strings.Repeat(string(filepath.Separator)+"..", 64) + path[len(volume):])
		} else if here, err := os.Getwd(); err == nil && os.Chdir(filepath.Dir(path)) == nil {
			// No path climbs to another drive, but a folder that the test enters counts wherever it is.
			_ = os.Chdir(here)
		}
	}
}
