package rules

import (
	"cmp"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Example is a small repository for `colvet check` to run in. Its CRD is crds/widgets.yaml, which has
// ExampleSchema and these columns.
type Example struct {
	// Columns is a YAML list. Empty means none.
	Columns string
	// Subresources is a YAML mapping, or empty.
	Subresources string
	// StorageSchema is that of another version, in which objects are stored. It may be empty.
	StorageSchema string
	// OlderColumns are those of another served version. They may be empty.
	OlderColumns string
	// Files are the other files.
	Files []File
	// Served stands in for the repository where only a server that is not a CRD's can show the rule.
	Served *model.Table
}

// File is a file of an example.
type File struct{ Name, Text string }

// ExampleSchema is the schema of every example's CRD.
const ExampleSchema = `type: object
properties:
  spec:
    type: object
    properties:
      replicas: {type: integer}
      options:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties: {region: {type: string}}
      maxUnavailable: {x-kubernetes-int-or-string: true}
      server:
        type: object
        properties: {host: {type: string}, port: {type: integer}, hostname: {type: string, description: "Deprecated: use host."}}
      hosts: {type: array, items: {type: string}}
      backends:
        type: array
        items: {type: object, properties: {url: {type: string}}}
  status:
    type: object
    properties:
      phase: {type: string}
      message: {type: string}
      readyReplicas: {type: integer}
      notAfter: {type: string, format: date-time}
      conditions:
        type: array
        items: {type: object, properties: {type: {type: string}, status: {type: string}}}
`

// ExampleCRD returns the examples' CRD with the given columns.
func ExampleCRD(columns string) string {
	if columns != "" {
		columns = "    additionalPrinterColumns:\n" + yamlfile.Indent(columns, 4)
	}
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
` + columns + "    schema:\n      openAPIV3Schema:\n" + yamlfile.Indent(ExampleSchema, 8)
}

const (
	ageColumn   = "- {name: Age, type: date, jsonPath: .metadata.creationTimestamp}\n"
	phaseColumn = "- {name: Phase, type: string, jsonPath: .status.phase}\n"
	readyColumn = `- {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}` + "\n"
)

// withAge is an example of one column and Age.
func withAge(column string, files ...File) Example {
	if column[len(column)-1] != '\n' {
		column += "\n"
	}
	return Example{Columns: column + ageColumn, Files: files}
}

// sample is a fixture with the given body, and the config that names it.
func sample(body string) []File {
	return []File{
		{".colvet.yaml", "fixtures: [widget.yaml]\n"},
		{"widget.yaml", "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: blue}\n" + body + "\n"},
	}
}

// exceptionFile is an exception for default-columns, with extra lines.
func exceptionFile(extra string) File {
	return File{".colvet/exceptions/widgets.example.com.yaml",
		"resource: widgets.example.com\nexceptions:\n  - rule: default-columns\n    reason: No field sums a widget up.\n" + extra}
}

// goTypes is an API package whose Widget has the marker, and whose status has the field.
func goTypes(marker, field string) []File {
	return []File{{".colvet.yaml", "goTypes: [api]\n"}, {"api/v1/types.go", `package v1

` + marker + `
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=".metadata.creationTimestamp"
type Widget struct {
	Status WidgetStatus ` + "`json:\"status\"`" + `
}

type WidgetStatus struct {
	` + field + `
}
`}}
}

// served is a table of a resource that no CRD defines.
func served(rows ...model.Row) Example {
	return Example{Served: &model.Table{
		Resource: "gadgets.example.com", Version: "v1", Rows: rows,
		Columns: []model.Column{{Name: "Name"}, {Name: "Phase"}, {Name: "Age"}},
	}}
}

func row(cells ...string) model.Row { return model.Row{Origin: model.OriginFixture, Cells: cells} }

// CRD returns the example's CRD.
func (e Example) CRD() string {
	text := ExampleCRD(e.Columns)
	if e.Subresources != "" {
		text += "    subresources:\n" + yamlfile.Indent(e.Subresources, 6)
	}
	if e.OlderColumns != "" {
		_, older, _ := strings.Cut(ExampleCRD(e.OlderColumns), "  versions:\n")
		text += strings.NewReplacer("name: v1\n", "name: v1beta1\n", "storage: true", "storage: false").Replace(older)
	}
	if e.StorageSchema != "" {
		text = strings.Replace(text, "storage: true", "storage: false", 1) + yamlfile.Indent(e.storageVersion(), 2)
	}
	return text
}

func (e Example) storageVersion() string {
	return "- name: v1alpha1\n  served: false\n  storage: true\n  schema: {openAPIV3Schema: " + e.StorageSchema + "}\n"
}

const statusSubresource = "status: {}\n"

// Telling returns the part of the example's CRD that matters, or "".
func (e Example) Telling() string {
	if e.StorageSchema != "" {
		return e.Columns + "# and among the versions:\n" + e.storageVersion()
	}
	if e.OlderColumns != "" {
		return e.Columns + "# and in v1beta1:\n" + e.OlderColumns
	}
	if e.Subresources == statusSubresource {
		return e.Columns + "# with the status subresource\n"
	}
	return cmp.Or(e.Subresources, e.Columns)
}

// withController is an example of one column and Age, whose controller runs the statement.
func withController(column, statement string) Example {
	e := withAge(column, File{"go.mod", "module example.com/widgets\n"}, File{"api/v1/types.go", `// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	Status WidgetStatus ` + "`json:\"status\"`" + `
}

type WidgetStatus struct {
	Phase      string             ` + "`json:\"phase\"`" + `
	Message    string             ` + "`json:\"message\"`" + `
	Conditions []metav1.Condition ` + "`json:\"conditions\"`" + `
}
`}, File{"controller/widget.go", `package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/widgets/api/v1"
)

func reconcile(ctx context.Context, c client.Client, w *v1.Widget) error {
	` + statement + `
	return c.Status().Update(ctx, w)
}
`})
	e.Subresources = statusSubresource
	return e
}
