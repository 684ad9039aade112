package colvettest

import (
	"fmt"
	"reflect"
)

// cause is a way for a convertor to break a table. The binary has the effect and the fix of each.
type cause string

const (
	failsWithError       cause = "error"
	panics               cause = "panic"
	needsOptions         cause = "no-options"
	hangs                cause = "hang"
	hasNoJSON            cause = "no-json"
	losesRow             cause = "lost-row"
	losesObject          cause = "lost-object"
	losesColumns         cause = "lost-columns"
	miscountsCells       cause = "cell-count"
	losesContinue        cause = "lost-continue"
	losesResourceVersion cause = "lost-resource-version"
)

type fault struct {
	cause cause
	text  string
}

func (f fault) Error() string { return f.text }

// promise is what a table owes to the list or the object that it is made from.
type promise struct {
	rows                           int
	continueToken, resourceVersion string
	hasHeaders                     bool
}

func promiseOf(input reflect.Value, hasHeaders bool) promise {
	p := promise{rows: countOf(input), hasHeaders: hasHeaders}
	if itemsOf(input).IsValid() {
		p.continueToken = getText(input, "GetContinue")
		// A watch that starts from no version repeats what exists, which does no harm if nothing does.
		if p.rows > 0 {
			p.resourceVersion = getText(input, "GetResourceVersion")
		}
	}
	return p
}

// brokenBy returns all that a table fails to keep.
func (p promise) brokenBy(t *table) []fault {
	var faults []fault
	if len(t.rows) < p.rows {
		faults = append(faults, fault{losesRow, fmt.Sprintf("it gives %d of %d rows", len(t.rows), p.rows)})
	}
	for _, r := range t.rows {
		if !r.hasObject {
			faults = append(faults, fault{losesObject, "a row's Object is not the object that it shows"})
			break
		}
	}
	if p.hasHeaders {
		faults = append(faults, t.misfits()...)
	}
	lostVersion := t.resourceVersion == "" && p.resourceVersion != ""
	lostToken := t.continueToken != p.continueToken && p.continueToken != ""
	switch {
	case lostToken && lostVersion:
		faults = append(faults, fault{losesContinue, "the table lacks the list's continue token and resource version"})
	case lostToken:
		faults = append(faults, fault{losesContinue, "the table lacks the list's continue token"})
	case lostVersion:
		faults = append(faults, fault{losesResourceVersion, "the table lacks the list's resource version"})
	}
	return faults
}

// misfits returns the first fault of a row that does not match the headers.
func (t *table) misfits() []fault {
	for _, r := range t.rows {
		switch {
		case len(t.columns) == 0:
			return []fault{{losesColumns, "the table has no columns"}}
		case len(r.cells) != len(t.columns):
			return []fault{{miscountsCells, fmt.Sprintf("a row has %d cells for %d columns", len(r.cells), len(t.columns))}}
		}
	}
	return nil
}
