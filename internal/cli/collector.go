package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector trades memory for time while the heap is small: a run is short, and most of what it allocates is
// parsed YAML and Go. A large heap is held closer to what is live.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		tuneAfterEachCollection(0)
	}
}

func tuneAfterEachCollection(int) {
	const smallHeap = 64 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() < smallHeap {
		debug.SetGCPercent(400)
	} else {
		debug.SetGCPercent(150)
	}
	// A limit near what is live would have the collector run without a pause.
	debug.SetMemoryLimit(max(1500<<20, int64(live[0].Value.Uint64())*3/2))
	runtime.AddCleanup(new([32]byte), tuneAfterEachCollection, 0)
}
