package colvet_test

import (
	"context"
	"io"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet"
)

// releasedAPI uses every exported name of the first release with its type, so it compiles only while all are kept.
var releasedAPI = struct {
	run      func(context.Context, colvet.Options) (*colvet.Report, error)
	check    func(testing.TB, colvet.Options) *colvet.Report
	errors   []error
	options  colvet.Options
	report   colvet.Report
	failed   func(*colvet.Report) bool
	sort     func(*colvet.Report)
	ofTable  func(*colvet.Table) string
	ofSkip   func(colvet.Skip) string
	ofPlace  func(colvet.Position) string
	errorAt  func(colvet.Position, string, ...any) error
	reaches  func(colvet.Severity, colvet.Severity) bool
	wordings []func(colvet.Finding) string
}{
	colvet.Run, colvet.Check, []error{colvet.ErrInput, colvet.ErrNoVerdict},
	colvet.Options{
		Inputs: texts, Excludes: texts, HelmValues: texts, HelmSet: texts, Stdin: io.Reader(nil),
		Config: text, Fixtures: texts, Exceptions: texts, GoTypes: texts, Snapshots: text,
		Plane: text, Builtins: truth, Resources: texts, Groups: texts, IgnoreResources: texts,
		FailOn: colvet.Severity(text), FailOnSkip: truth, Width: number, Timeout: time.Second, Progress: func(string) {},
		Kubeconfig: text, Context: text, RESTConfig: &rest.Config{}, Namespace: text, Sample: number, ShowValues: truth,
		Etcd: text, EtcdPrefix: text,
	},
	colvet.Report{
		SchemaVersion: number, Plane: text, Kubernetes: text, Notes: texts,
		Resources: []colvet.Table{{
			Resource: text, Version: text, File: text, Line: number, Withheld: number,
			Columns: []colvet.Column{{Name: text, Wide: truth, Type: text, JSONPath: text}},
			Rows:    []colvet.Row{{Origin: colvet.Origin(text), Cells: texts}},
		}},
		Findings: []colvet.Finding{{
			Rule: text, Severity: colvet.Severity(text), Resource: text, Version: text, Column: text, Message: text, Effect: text,
			Fix: text, Position: colvet.Position{File: text, Line: number}, Excepted: truth, Reason: text, Failing: truth,
		}},
		Skipped: []colvet.Skip{{Resource: text, Version: text, Reason: text, Failing: truth}},
	},
	(*colvet.Report).Failed, (*colvet.Report).Normalize, (*colvet.Table).Subject, colvet.Skip.Subject,
	colvet.Position.Where, colvet.Position.Errorf, colvet.Severity.Reaches,
	[]func(colvet.Finding) string{colvet.Finding.Subject, colvet.Finding.Summary, colvet.Finding.Where},
}

var (
	text   string
	texts  []string
	number int
	truth  bool
)

// A program may compare these with == or use them as map keys, which a list among their fields would break.
func TestReleasedTypesStayComparable(t *testing.T) {
	r := releasedAPI.report
	for _, value := range []any{r.Findings[0], r.Findings[0].Position, r.Skipped[0], r.Resources[0].Columns[0]} {
		assert.True(t, reflect.TypeOf(value).Comparable(), "%T", value)
	}
}
