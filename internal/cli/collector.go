package cli

import (
	"os"
	"runtime/debug"
)

// tuneCollector trades memory for time: a run is short and most of what it allocates is parsed YAML.
// The soft limit brings collections back before a large run grows too far.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(250)
		debug.SetMemoryLimit(1500 << 20)
	}
}
