// Command fit makes the weights behind colvet suggest from the columns that the authors of public CRDs chose.
// It also prints how well they do on repositories that are left out in turn.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
)

func main() {
	list := flag.String("repos", "hack/fit/repos.tsv", "the repositories and commits to read")
	checkouts := flag.String("checkouts", "", "the folder that holds each of them as OWNER/NAME")
	out := flag.String("o", "internal/judge/suggest/rank/weights.tsv", "the file to write")
	flag.Parse()
	log.SetFlags(0)
	if *checkouts == "" {
		log.Fatal("give -checkouts; see docs/development.md")
	}
	if err := run(*list, *checkouts, *out); err != nil {
		log.Fatal(err)
	}
}

func run(list, checkouts, out string) error {
	repos, err := readAll(list, checkouts)
	if err != nil {
		return err
	}
	result, err := crossValidate(repos)
	if err != nil {
		return err
	}
	weights, err := fit(repos)
	if err != nil {
		return err
	}
	fmt.Printf("%d weights from %d repositories. On those left out in turn: %s\n", len(weights), len(repos), result)
	return os.WriteFile(out, []byte(weights.Table()), 0o644)
}
