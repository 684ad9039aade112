//go:build unix

// Command bench measures colvet beside its baselines: whole processes, in one run, as ratios.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var (
	colvet = flag.String("colvet", "bin/colvet", "the binary to measure")
	corpus = flag.String("corpus", "", "a folder of projects, each with crds/; without it, generated CRDs stand in")
	only   = flag.String("only", "", "run only the comparisons whose name holds this text")
	runs   = flag.Int("runs", 5, "runs of each command, of which the median counts; slow ones get 3, and quick ones more")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	var err error
	// The baselines are this program again, so that each is a whole process too.
	switch flag.Arg(0) {
	case "baseline":
		err = baseline(flag.Args()[1:])
	case "bare":
		err = bare()
	default:
		err = compareAll()
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

// comparison is one target: a command's time against another's, and its memory.
type comparison struct {
	name string
	// prepare returns the two commands, and what to undo afterwards.
	prepare func(temp string) (measured, reference []string, undo func(), err error)
	// faster is the least speed-up, or else slower the most slow-down. megabytes is the most memory, or 0.
	faster, slower, megabytes float64
}

func comparisons() []comparison {
	self, _ := os.Executable()
	check := func(args ...string) []string { return append([]string{*colvet, "check"}, args...) }
	againstBaseline := func(inputs func(string) ([]string, error)) func(string) ([]string, []string, func(), error) {
		return func(temp string) ([]string, []string, func(), error) {
			dirs, err := inputs(temp)
			return check(dirs...), append([]string{self, "baseline"}, dirs...), nil, err
		}
	}
	return slices.Concat([]comparison{
		{name: "one project, against the baseline", faster: 15, megabytes: 150, prepare: againstBaseline(oneProject)},
		{name: "all projects, against the baseline", faster: 15, megabytes: 500, prepare: againstBaseline(allProjects)},
		{name: "built-ins, against a bare envtest", slower: 2, prepare: func(string) ([]string, []string, func(), error) {
			return check("--builtins"), []string{self, "bare"}, nil, nil
		}},
		{name: "diff of all projects, against a check", slower: 2.5, prepare: func(temp string) ([]string, []string, func(), error) {
			dirs, err := allProjects(temp)
			if err == nil {
				err = commit(temp, dirs)
			}
			return []string{*colvet, "diff", "--base", "HEAD", temp}, check(temp), nil, err
		}},
		{name: "1,500 CRDs, against 150", slower: 12, megabytes: 2000, prepare: func(temp string) ([]string, []string, func(), error) {
			all, tenth := filepath.Join(temp, "all"), filepath.Join(temp, "tenth")
			err := writeProvider(all, 1500)
			if err == nil {
				err = writeProvider(tenth, 150)
			}
			return check(all), check(tenth), nil, err
		}},
		{name: "audit of 50,000 objects, against 500", slower: 1.5, prepare: func(temp string) ([]string, []string, func(), error) {
			kubeconfig, stop, err := crowdedCluster(temp, 50_000, 500)
			audit := func(i int) []string {
				return check("--plane=cluster", "--kubeconfig="+kubeconfig, "--resource="+plural(i))
			}
			return audit(0), audit(1), stop, err
		}},
		{name: "40 overlays, against their base alone", slower: 5, prepare: func(temp string) ([]string, []string, func(), error) {
			return check(temp), check(filepath.Join(temp, "base")), nil, writeOverlays(temp, 40)
		}},
		{name: "fix of 144 CRDs, against a check", slower: 3, prepare: func(temp string) ([]string, []string, func(), error) {
			err := writeSlips(filepath.Join(temp, "crds"), 144)
			return inCopy(temp, "fix"), inCopy(temp, "check"), nil, err
		}},
		storageComparison(),
	}, growthComparisons(), callComparisons())
}

func compareAll() error {
	source := "generated CRDs"
	if *corpus != "" {
		source = *corpus
	}
	fmt.Printf("%s/%s, %d cores, %s; projects: %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), source)
	fmt.Print("| Comparison | colvet | Reference | Ratio | Peak memory | Target | Met |\n|---|---|---|---|---|---|---|\n")
	var missed []string
	for _, c := range comparisons() {
		if !strings.Contains(c.name, *only) {
			continue
		}
		if met, err := c.run(); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		} else if !met {
			missed = append(missed, c.name)
		}
	}
	if len(missed) > 0 {
		return fmt.Errorf("missed the target of: %s", strings.Join(missed, "; "))
	}
	return nil
}

func (c comparison) run() (met bool, err error) {
	temp, err := os.MkdirTemp("", "colvet-bench-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(temp)
	measured, reference, undo, err := c.prepare(temp)
	if undo != nil {
		defer undo()
	}
	if err != nil {
		return false, err
	}
	ours, theirs, err := measure(measured, reference)
	if err != nil {
		return false, err
	}
	ratio, target := fmt.Sprintf("%.2f times", ours.seconds/theirs.seconds), fmt.Sprintf("at most %g times", c.slower)
	met = ours.seconds <= c.slower*theirs.seconds
	if c.faster > 0 {
		ratio, target = fmt.Sprintf("%.1f times faster", theirs.seconds/ours.seconds), fmt.Sprintf("%g times faster", c.faster)
		met = ours.seconds*c.faster <= theirs.seconds
	}
	if c.megabytes > 0 {
		target, met = fmt.Sprintf("%s, under %g MB", target, c.megabytes), met && ours.megabytes < c.megabytes
	}
	fmt.Printf("| %s | %.2f s | %.2f s | %s | %.0f MB | %s | %t |\n", c.name, ours.seconds, theirs.seconds, ratio, ours.megabytes, target, met)
	return met, nil
}

func oneProject(temp string) ([]string, error) {
	if *corpus == "" {
		return []string{temp}, writeProvider(temp, 6)
	}
	return []string{filepath.Join(*corpus, "cert-manager", "crds")}, nil
}

func allProjects(temp string) ([]string, error) {
	if *corpus == "" {
		dir := filepath.Join(temp, "crds")
		return []string{dir}, writeProvider(dir, 144)
	}
	dirs, err := filepath.Glob(filepath.Join(*corpus, "*", "crds"))
	// An older release of a project defines the same CRDs again, which the baseline could not create.
	return slices.DeleteFunc(dirs, func(dir string) bool { return strings.Contains(filepath.Base(filepath.Dir(dir)), "-v0.") }), err
}
