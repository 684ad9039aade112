// Command accuracy repeats colvet's accuracy figures. A colvet binary, a folder of git clones and four labelled lists go
// in: repos.tsv, claims.tsv, faults.tsv and served.tsv. A line for each miss comes out, and then the figures as a
// Markdown table. It exits 1 if colvet claims something that has no label. It needs git, and colvet needs helm for
// some charts.
//
//	go run ./hack/accuracy -colvet bin/colvet -clones DIR
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

func main() {
	binary := flag.String("colvet", "bin/colvet", "the binary to measure")
	dir := flag.String("clones", "", "the folder that holds a git clone of each repository as OWNER/NAME")
	from := flag.String("from", "https://github.com/", "where to clone a repository that is not in that folder from")
	listsDir := flag.String("lists", "hack/accuracy", "the folder that holds the lists")
	flag.Parse()
	log.SetFlags(0)
	if *dir == "" {
		log.Fatal("give -clones, a folder to keep the repositories in")
	}
	// An interrupt or a closed pipe becomes an error, so that the checkout is still removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	m := measurement{colvet: colvet(repo.Absolute(*binary)), clones: clones{repo.Absolute(*dir), *from}}
	err := m.run(ctx, *listsDir)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// measurement runs colvet on what the lists name, and hands each result to its scores.
type measurement struct {
	colvet colvet
	clones clones

	repos       repoScore
	claims      claimScore
	suggestions suggestionScore
	faults      faultScore
	served      servedScore
}

func (m *measurement) run(ctx context.Context, listsDir string) error {
	l, err := readLists(listsDir)
	if err != nil {
		return err
	}
	m.claims.labels = l.labels
	for _, p := range l.projects {
		if err := m.clones.inCheckout(ctx, p.revision, func(dir string) error { return m.project(ctx, p, dir) }); err != nil {
			return err
		}
	}
	for _, f := range l.faults {
		before, err := m.checkAt(ctx, f.revision)
		if err != nil {
			return err
		}
		after, err := m.checkAt(ctx, revision{f.repo, f.mended})
		if err != nil {
			return err
		}
		printMisses(f.repo, m.faults.add(f, before, after))
	}
	for _, s := range l.servers {
		c, err := m.checkAt(ctx, s.revision)
		if err != nil {
			return err
		}
		printMisses(s.repo, m.served.add(s, c))
	}
	fmt.Print("\n", markdown(slices.Concat(m.repos.figures(), m.claims.figures(), m.faults.figures(), m.served.figures(), m.suggestions.figures())))
	if m.claims.unlabelled > 0 {
		return fmt.Errorf("claims.tsv has no label for %s", model.Count(m.claims.unlabelled, "claim"))
	}
	return nil
}

// project takes every figure of repos.tsv from one checkout, which it changes.
func (m *measurement) project(ctx context.Context, p project, dir string) error {
	shipped, err := m.colvet.check(ctx, dir)
	if err != nil {
		return err
	}
	goMods, err := git(ctx, dir, "ls-files", "--", "go.mod", "*/go.mod")
	if err != nil {
		return err
	}
	printMisses(p.repo, m.repos.add(p, shipped, goMods != ""))
	printMisses(p.repo, m.claims.add(p.repo, shipped))

	if err := stripColumns(dir); err != nil {
		return err
	}
	stripped, err := m.colvet.check(ctx, dir)
	if err != nil {
		return err
	}
	suggestions, err := m.colvet.suggest(ctx, dir)
	if err != nil {
		return err
	}
	printMisses(p.repo, m.suggestions.add(p, shipped, stripped, suggestions))
	return nil
}

func (m *measurement) checkAt(ctx context.Context, at revision) (c check, err error) {
	err = m.clones.inCheckout(ctx, at, func(dir string) (err error) {
		c, err = m.colvet.check(ctx, dir)
		return err
	})
	return c, err
}

func printMisses(name string, misses []string) {
	for _, miss := range misses {
		fmt.Printf("%s: %s\n", name, miss)
	}
}
