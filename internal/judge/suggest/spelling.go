package suggest

import (
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func eachOnALine(columns []crd.Spec, spell func(crd.Spec) string) string {
	var b strings.Builder
	for _, c := range columns {
		b.WriteString(spell(c) + "\n")
	}
	return b.String()
}

// Markers spells columns as kubebuilder markers.
func Markers(columns ...crd.Spec) string { return eachOnALine(columns, gotypes.FormatMarker) }

// YAML spells columns as the items of a CRD's list. pathKey is how its API version spells jsonPath.
func YAML(pathKey string, columns ...crd.Spec) string {
	return eachOnALine(columns, func(c crd.Spec) string {
		return fmt.Sprintf("- name: %s\n  type: %s\n  %s: %s", yamlfile.Scalar(c.Name), c.Type, pathKey, yamlfile.Scalar(c.JSONPath))
	})
}

// RustAttributes spells columns for the CustomResource macro of kube-rs.
func RustAttributes(columns ...crd.Spec) string {
	return eachOnALine(columns, func(c crd.Spec) string {
		return fmt.Sprintf(`#[kube(printcolumn = r#"{"name":%q, "type":%q, "jsonPath":%q}"#)]`, c.Name, c.Type, c.JSONPath)
	})
}

// JavaAnnotations spells columns for the CRD generator of fabric8.
func JavaAnnotations(columns ...crd.Spec) string {
	return eachOnALine(columns, func(c crd.Spec) string {
		return fmt.Sprintf("@AdditionalPrinterColumn(name = %q, jsonPath = %q, type = AdditionalPrinterColumn.Type.%s)", c.Name, c.JSONPath,
			strings.ToUpper(c.Type))
	})
}
