package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/sys/repo"
)

// The parts of SARIF 2.1.0 that colvet writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations [1]struct {
			Successful    bool                `json:"executionSuccessful"`
			Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
		} `json:"invocations"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		ID       string    `json:"id"`
		Short    sarifText `json:"shortDescription"`
		Full     sarifText `json:"fullDescription"`
		Help     sarifText `json:"help"`
		Defaults struct {
			Enabled bool           `json:"enabled"`
			Level   model.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID       string             `json:"ruleId"`
		RuleIndex    int                `json:"ruleIndex"`
		Level        model.Severity     `json:"level"`
		Message      sarifText          `json:"message"`
		Locations    [1]sarifLocation   `json:"locations"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
		Fixes        []sarifFix         `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
		Logical  [1]struct {
			Name string `json:"fullyQualifiedName"`
		} `json:"logicalLocations"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
		Properties  struct {
			Safe bool `json:"safe"`
		} `json:"properties"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
)

func sarif(w io.Writer, r *model.Report, opts Options) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "colvet", opts.Version
	for _, rule := range rules.All {
		entry := sarifRule{
			ID: rule.ID, Short: sarifText{rule.Summary}, Full: sarifText{rule.Why},
			Help: sarifText{"Run colvet rules " + rule.ID + " for examples."},
		}
		if entry.Defaults.Enabled, entry.Defaults.Level = rule.Level != model.Off, rule.Level; rule.Level == model.Off {
			entry.Defaults.Level = model.Warning
		}
		driver.Rules = append(driver.Rules, entry)
	}
	invocation := &run.Invocations[0]
	// GitHub drops the results of a run that is not successful. What got no verdict is a notification.
	invocation.Successful = true
	for _, s := range r.Skipped {
		level := "warning"
		if s.EndsRun() {
			level = "error"
		}
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, plainMessage(s.Label() + " " + s.Sentence())})
	}
	for _, note := range r.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", plainMessage(note)})
	}
	repeats := map[string]int{}
	for _, f := range r.Findings {
		// GitHub reads no suppressions, and would open an alert.
		if f.Excepted && !opts.Verbose {
			continue
		}
		result := sarifResult{
			RuleID: f.Rule, RuleIndex: slices.Index(rules.IDs(), f.Rule), Level: f.Severity, Message: plainMessage(f.Summary() + "\n" + details(f)),
		}
		result.Locations[0].Logical[0].Name = f.Subject()
		result.Locations[0].Physical = opts.physical(f)
		// Neither line nor wording goes in, so an alert survives edits around it.
		identity := fmt.Sprintf("%q", []string{f.Rule, f.Resource, f.Version, f.Column})
		repeats[identity]++
		hash := sha256.Sum256([]byte(identity))
		result.Fingerprints = map[string]string{"colvet/v1": fmt.Sprintf("%.16x:%d", hash, repeats[identity])}
		for _, fix := range f.Fixes {
			result.Fixes = append(result.Fixes, opts.sarifFix(fix))
		}
		if f.Excepted {
			result.Suppressions = []sarifSuppression{{"external", f.Reason}}
		}
		run.Results = append(run.Results, result)
	}
	return JSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// linkLike is what SARIF would read as an embedded link.
var linkLike = regexp.MustCompile(`\[([^\[\]]*)\]\(`)

func plainMessage(text string) sarifText {
	return sarifText{linkLike.ReplaceAllString(render.SafeLines(text), `\[$1\](`)}
}

// physical gives every finding a place, since GitHub refuses a whole log for one result without. A member of an
// archive is placed at the archive. What has no file at all is placed at its resource's name.
func (o Options) physical(f model.Finding) sarifPhysical {
	for file, line := f.File, max(f.Line, 1); file != filepath.Dir(file); file, line = filepath.Dir(file), 1 {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return sarifPhysical{o.artifact(file), sarifRegion{StartLine: line, StartColumn: f.Col}}
		}
	}
	return sarifPhysical{sarifArtifact{url.PathEscape(f.Resource)}, sarifRegion{StartLine: 1}}
}

func (o Options) artifact(file string) sarifArtifact {
	path, inRepo := o.repoPath(file)
	uri := url.URL{Path: path}
	if !inRepo {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(repo.Absolute(file)), "/")}
	}
	return sarifArtifact{uri.String()}
}

func (o Options) sarifFix(fix model.Fix) sarifFix {
	out := sarifFix{Description: plainMessage(fix.Title)}
	out.Properties.Safe = fix.Safe
	for i, e := range fix.Edits {
		if i == 0 || e.File != fix.Edits[i-1].File {
			out.Changes = append(out.Changes, sarifChange{Artifact: o.artifact(e.File)})
		}
		deleted := sarifRegion{e.Line, e.Column, e.Line, e.Column + utf8.RuneCountInString(e.Old)}
		if end := strings.LastIndex(e.Old, "\n"); end >= 0 {
			deleted.EndLine, deleted.EndColumn = e.Line+strings.Count(e.Old, "\n"), utf8.RuneCountInString(e.Old[end:])
		}
		change := &out.Changes[len(out.Changes)-1]
		change.Replacements = append(change.Replacements, sarifReplacement{deleted, sarifText{e.New}})
	}
	return out
}
