package colvettest

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// report is what Check reads of the JSON report.
type report struct {
	SchemaVersion int
	Resources     []reportedTable
	Findings      []finding
	Skipped       []skip
	Notes         []string
	VerboseNotes  []string

	// failed is the binary's own verdict.
	failed bool
}

type subject struct{ Resource, Version string }

func (s subject) name() string { return strings.TrimSuffix(s.Resource+"/"+s.Version, "/") }

type reportedTable struct {
	subject
	// Unread is set if only the resource's name is known.
	Unread bool
}

type skip struct {
	subject
	Reason  string
	Failing bool
}

type finding struct {
	subject
	Rule, Severity, Column, Message, Effect, Fix, File string
	Line                                               int
	Excepted, Failing                                  bool
}

func (f finding) text() string {
	var where, column string
	if f.File != "" {
		where = strings.TrimSuffix(fmt.Sprintf("%s:%d", f.File, f.Line), ":0") + ": "
	}
	if f.Column != "" {
		column = fmt.Sprintf("column %q: ", f.Column)
	}
	text := safe(fmt.Sprintf("%s%s: %s: %s%s (%s)", where, f.Severity, f.name(), column, f.Message, f.Rule)) + "\n"
	text += "    " + safe("users see: "+f.Effect) + "\n"
	indent := "    "
	for _, line := range strings.Split("fix: "+f.Fix, "\n") {
		text += indent + safe(line) + "\n"
		indent = "      "
	}
	return text
}

// safe spells out the characters that would act on a terminal or on a CI runner that reads the log.
func safe(line string) string {
	// A runner takes a line that starts with :: for a command, and one that holds ##[ anywhere.
	if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), "::"); ok {
		line = `\::` + rest
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(line, "##[", `##\[`) {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// outcome is all that a report says of one resource and version.
type outcome struct{ name, warning, failure, skip string }

func (r *report) outcomes() []*outcome {
	var all []*outcome
	byName := map[string]*outcome{}
	of := func(s subject) *outcome {
		if byName[s.name()] == nil {
			byName[s.name()] = &outcome{name: s.name()}
			all = append(all, byName[s.name()])
		}
		return byName[s.name()]
	}
	for _, table := range r.Resources {
		if !table.Unread {
			of(table.subject)
		}
	}
	for _, f := range r.Findings {
		if f.Failing {
			of(f.subject).failure += f.text()
		} else if !f.Excepted {
			of(f.subject).warning += f.text()
		}
	}
	for _, s := range r.Skipped {
		if text := safe("skipped: "+s.name()+": "+s.Reason) + "\n"; s.Failing {
			of(s.subject).failure += text
		} else {
			of(s.subject).skip += text
		}
	}
	sort.Slice(all, func(i, j int) bool { return all[i].name < all[j].name })
	return all
}

func (r *report) tell(t TB) {
	t.Helper()
	needsVerbose := map[string]bool{}
	for _, note := range r.VerboseNotes {
		needsVerbose[note] = true
	}
	for _, note := range r.Notes {
		if testing.Verbose() || !needsVerbose[note] {
			t.Logf("note: %s", safe(note))
		}
	}
	parent, hasSubtests := t.(*testing.T)
	failures := ""
	for _, o := range r.outcomes() {
		failures += o.failure
		if hasSubtests {
			parent.Run(o.name, o.subtest)
		} else if o.warning+o.skip != "" {
			t.Logf("%s", o.warning+o.skip)
		}
	}
	switch {
	case failures == "" && r.failed:
		t.Errorf("colvet failed for a reason that this colvettest cannot read; run colvet check")
	case failures != "" && !hasSubtests:
		// Ginkgo ends a spec at its first failure, so one message has them all.
		t.Errorf("%s", failures)
	}
}

func (o *outcome) subtest(t *testing.T) {
	t.Helper()
	if o.warning != "" {
		t.Logf("\n%s", o.warning)
	}
	if o.failure != "" {
		t.Errorf("\n%s%s", o.failure, o.skip)
	} else if o.skip != "" {
		t.Skip(o.skip)
	}
}
