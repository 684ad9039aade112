package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

// qualityIssue is an entry of GitLab's Code Quality report.
type qualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// codeQuality leaves lines out of the fingerprints, since GitLab compares those between two branches. It shows one entry
// for each, so repeats are numbered.
func codeQuality(w io.Writer, r *model.Report, opts Options) error {
	issues, repeats := []qualityIssue{}, map[string]int{}
	for _, f := range r.Findings {
		if f.Excepted {
			continue
		}
		issue := qualityIssue{Description: render.Safe(f.Summary()), CheckName: f.Rule, Severity: "minor"}
		if f.Severity == model.Error {
			issue.Severity = "major"
		}
		issue.Location.Path, issue.Location.Lines.Begin = f.Resource, 1
		if path, ok := opts.repoPath(f.File); ok {
			issue.Location.Path, issue.Location.Lines.Begin = path, max(f.Line, 1)
		}
		key := strings.Join([]string{f.Rule, f.Subject(), f.Column, issue.Location.Path}, "\x00")
		repeats[key]++
		issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, key, repeats[key])))
		issues = append(issues, issue)
	}
	return JSON(w, issues)
}
