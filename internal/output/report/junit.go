package report

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite struct {
		junitCounts
		Cases []*junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit writes a test case for each resource and version.
func junit(w io.Writer, r *model.Report, _ Options) error {
	var out junitSuites
	cases := map[string]*junitCase{}
	caseOf := func(resource, version string) *junitCase {
		subject := model.Subject(resource, version)
		if cases[subject] == nil {
			cases[subject] = &junitCase{Class: render.Safe(resource), Name: render.Safe(subject)}
			out.Suite.Cases = append(out.Suite.Cases, cases[subject])
		}
		return cases[subject]
	}
	for _, t := range ReadTables(r) {
		caseOf(t.Resource, t.Version).Output += render.Table(t, false)
	}
	for _, f := range r.Findings {
		c, text := caseOf(f.Resource, f.Version), Options{}.Finding(f)
		switch {
		case !f.Failing:
			c.Output += text
		case c.Failure == nil:
			c.Failure = &junitOutcome{Message: render.Safe(f.Summary()), Type: f.Rule, Text: text}
		default:
			c.Failure.Text += text
		}
	}
	for _, s := range r.Skipped {
		if c, outcome := caseOf(s.Resource, s.Version), (&junitOutcome{Message: render.Safe(s.Reason)}); s.Failing {
			c.Failure = outcome
		} else if c.Failure == nil {
			c.Skipped = outcome
		}
	}
	out.junitCounts = junitCounts{Name: "colvet", Tests: len(cases)}
	for _, c := range cases {
		if c.Failure != nil {
			out.Failures++
		} else if c.Skipped != nil {
			out.Skipped++
		}
	}
	out.Suite.junitCounts = out.junitCounts
	out.Suite.Name = strings.Join([]string{"colvet", r.Plane, render.Safe(r.Kubernetes)}, " ")
	encoded, err := xml.MarshalIndent(out, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	}
	return err
}
