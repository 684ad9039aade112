package judge

import (
	"cmp"
	"io/fs"

	"github.com/colvet/colvet/exceptions"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Expected is what the user has stored about the tables: the faults that may stand, and the golden copies.
type Expected struct {
	Exceptions []*exception.Entry
	// Golden is nil if the run has no folder of golden tables.
	Golden *snapshot.Golden
}

// ReadExpected reads the exceptions and the golden tables. With an error, it returns what could be read.
func ReadExpected(exceptionPaths []string, goldenFolder string) (Expected, error) {
	var e Expected
	var exceptionsErr, goldenErr error
	e.Exceptions, exceptionsErr = exception.Load(exceptionPaths, rules.Exceptable())
	if goldenFolder != "" {
		e.Golden, goldenErr = snapshot.Read(goldenFolder)
	}
	return e, cmp.Or(exceptionsErr, goldenErr)
}

func bundledExceptions() ([]*exception.Entry, error) {
	names, _ := fs.Glob(exceptions.Files, "*.yaml")
	var entries []*exception.Entry
	for _, name := range names {
		data, _ := exceptions.Files.ReadFile(name)
		parsed, err := exception.Parse(yamlfile.New("exceptions/"+name, data), rules.Exceptable())
		if err != nil {
			return nil, err
		}
		for _, e := range parsed {
			e.Bundled = true
		}
		entries = append(entries, parsed...)
	}
	return entries, nil
}
