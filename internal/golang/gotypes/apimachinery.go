package gotypes

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// The patterns that controller-gen gives these values. They decide whether one can be a date.
const (
	decimal          = `(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))`
	quantityPattern  = `^(\+|-)?` + decimal + `(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?` + decimal + `))?$`
	dnsLabel         = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	conditionPattern = `^(` + dnsLabel + `(\.` + dnsLabel + `)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`
	reasonPattern    = `^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`
)

// ofAPIMachinery knows the few types that nearly every API has.
func ofAPIMachinery(shape *Shape) (props, bool) {
	if !strings.HasPrefix(shape.importPath, "k8s.io/apimachinery/") {
		return props{}, false
	}
	text, moment := props{Type: "string"}, props{Type: "string", Format: "date-time"}
	switch shape.Name {
	case "Time", "MicroTime":
		return moment, true
	case "Duration", "UID", "ConditionStatus":
		return text, true
	case "Quantity":
		return props{XIntOrString: true, Pattern: quantityPattern}, true
	case "IntOrString":
		return props{XIntOrString: true}, true
	case "RawExtension", "Unstructured", "FieldsV1":
		return open(), true
	case "TypeMeta":
		return props{Type: "object", Properties: map[string]props{"apiVersion": text, "kind": text}}, true
	case "Condition":
		statuses := []apiextensionsv1.JSON{{Raw: []byte(`"True"`)}, {Raw: []byte(`"False"`)}, {Raw: []byte(`"Unknown"`)}}
		return props{Type: "object", Properties: map[string]props{
			"type":               {Type: "string", Pattern: conditionPattern},
			"status":             {Type: "string", Enum: statuses},
			"reason":             {Type: "string", Pattern: reasonPattern},
			"message":            text,
			"observedGeneration": {Type: "integer"},
			"lastTransitionTime": moment,
		}}, true
	}
	return props{}, false
}
