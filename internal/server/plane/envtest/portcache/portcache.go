// Package portcache finds envtest a folder for its port locks on a machine with no usable home.
//
// When envtest is initialised it makes that folder in the user's cache, else in the temp folder, where it
// stays for good; if neither can be written, it panics. Go initialises packages in import path order as
// their imports allow, so this one, which imports no more than envtest's does, runs first.
package portcache

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

const folder = "kubebuilder-envtest"

var (
	mu sync.Mutex
	// standIn is the cache that envtest was given, or "" if the user's own works.
	standIn string
	// locks is envtest's folder in it.
	locks   string
	holders int
	restore = func() {}
)

func init() { provideCache() }

// cacheVariable names the environment variable that os.UserCacheDir goes by.
func cacheVariable() string {
	switch runtime.GOOS {
	case "darwin":
		return "HOME"
	case "windows":
		return "LocalAppData"
	}
	return "XDG_CACHE_HOME"
}

// provideCache points the user's cache at a stand-in, unless the real one can be written.
func provideCache() {
	if cache, err := os.UserCacheDir(); err == nil && os.MkdirAll(filepath.Join(cache, folder), 0o750) == nil {
		return
	}
	variable := cacheVariable()
	for _, base := range []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm"} {
		base, _ = filepath.Abs(base)
		// The prefix is that of a run's own folders, so that what a killed run leaves is swept with them.
		dir, err := os.MkdirTemp(base, "colvet-run-ports-")
		if err != nil {
			continue
		}
		old, wasSet := os.LookupEnv(variable)
		_ = os.Setenv(variable, dir)
		cache, _ := os.UserCacheDir()
		standIn = dir
		locks = filepath.Join(cache, folder)
		restore = func() {
			_ = os.Unsetenv(variable)
			if wasSet {
				_ = os.Setenv(variable, old)
			}
			_ = os.RemoveAll(dir)
		}
		return
	}
}

// Settle undoes the stand-in. It is called once envtest has been initialised.
func Settle() { restore() }

// Hold keeps the folder in being until release is called.
func Hold() (release func()) {
	mu.Lock()
	defer mu.Unlock()
	if standIn == "" {
		return func() {}
	}
	holders++
	_ = os.MkdirAll(locks, 0o700)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		holders--
		if holders == 0 {
			_ = os.RemoveAll(standIn)
		}
	}
}
