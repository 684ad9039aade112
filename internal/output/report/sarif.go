package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
		Results []sarifResult `json:"results"`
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
	}
	sarifLocation struct {
		Physical *sarifPhysical `json:"physicalLocation,omitempty"`
		Logical  [1]struct {
			Name string `json:"fullyQualifiedName"`
		} `json:"logicalLocations"`
	}
	sarifPhysical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
)

func sarif(w io.Writer, r *model.Report, opts Options) error {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "colvet", opts.Version
	for _, rule := range rules.All {
		entry := sarifRule{ID: rule.ID, Short: sarifText{rule.Summary}, Full: sarifText{rule.Why}, Help: sarifText{"Run colvet rules " + rule.ID + " for examples."}}
		if entry.Defaults.Enabled, entry.Defaults.Level = rule.Level != model.Off, rule.Level; rule.Level == model.Off {
			entry.Defaults.Level = model.Warning
		}
		driver.Rules = append(driver.Rules, entry)
	}
	invocation := &run.Invocations[0]
	invocation.Successful = true
	for _, s := range r.Skipped {
		level := "warning"
		if s.Cause == model.Refused {
			level, invocation.Successful = "error", false
		}
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, plainMessage(s.Label() + " " + s.Sentence())})
	}
	for _, note := range r.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", plainMessage(note)})
	}
	repeats := map[string]int{}
	for _, f := range r.Findings {
		result := sarifResult{RuleID: f.Rule, RuleIndex: slices.Index(rules.IDs(), f.Rule), Level: f.Severity, Message: plainMessage(f.Summary() + "\n" + details(f))}
		result.Locations[0].Logical[0].Name = f.Subject()
		result.Locations[0].Physical = opts.physical(f.Position)
		// Neither line nor wording goes in, so an alert survives edits around it.
		identity := fmt.Sprintf("%q", []string{f.Rule, f.Resource, f.Version, f.Column})
		repeats[identity]++
		result.Fingerprints = map[string]string{"colvet/v1": fmt.Sprintf("%.16x:%d", sha256.Sum256([]byte(identity)), repeats[identity])}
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

func (o Options) physical(pos model.Position) *sarifPhysical {
	if pos.File == "" || !repo.Exists(pos.File) {
		return nil
	}
	path, inRepo := o.repoPath(pos.File)
	uri := url.URL{Path: path}
	if !inRepo {
		abs, _ := filepath.Abs(pos.File)
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/")}
	}
	p := &sarifPhysical{}
	p.Artifact.URI, p.Region.StartLine = uri.String(), max(pos.Line, 1)
	return p
}
