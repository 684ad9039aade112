package operators

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// layout is how the two kinds come by their status structs.
type layout int

const (
	ownStatus layout = iota
	sharedStatus
	embeddedStatus
)

const commonStatus = "CommonStatus"

// commonFields are in the embedded struct, if there is one.
var commonFields = []string{"Phase", "Message", "LastSync", "Conditions", "Source", "Current"}

func (d *drawer) statusType(k *kind) string {
	if d.layout == sharedStatus {
		return "v1.ResourceStatus"
	}
	return k.goType() + "Status"
}

// fieldsTo returns the fields that lead from a status to a target, an embedded struct among them.
func (d *drawer) fieldsTo(t target) []field {
	if d.layout != embeddedStatus || !slices.Contains(commonFields, t.fields[0].name) {
		return t.fields
	}
	common := field{name: commonStatus, goType: "v1." + commonStatus, crowded: true, embedded: true}
	return append([]field{common}, t.fields...)
}

// structs returns the fields of each struct in the statuses. Both kinds have every target.
func (d *drawer) structs() map[string][]field {
	structs := map[string][]field{}
	for _, k := range d.kinds {
		for _, t := range d.targets() {
			owner := d.statusType(k)
			for _, f := range d.fieldsTo(t) {
				if !slices.Contains(structs[owner], f) {
					structs[owner] = append(structs[owner], f)
				}
				owner = f.goType
			}
		}
	}
	if d.conditions != standardConditions {
		structs[d.conditions.element] = []field{
			{name: "Type", goType: d.conditions.name},
			{name: "Status", goType: "metav1.ConditionStatus"},
			{name: "Reason", goType: "string"},
			{name: "Message", goType: "string"},
			{name: "LastTransitionTime", goType: "metav1.Time"},
		}
	}
	return structs
}

func (d *drawer) declareAPI() {
	d.source.declare(groupFile, groupDecls)
	for _, k := range d.kinds {
		d.declareKind(k)
	}
	statusFile := file{apiPackage, "status_types.go"}
	d.source.declare(statusFile, "type Phase string")
	if d.conditions != standardConditions {
		d.source.declare(statusFile, "type ConditionType string")
	}
	if d.conditions == namedListOfConditions {
		d.source.declare(statusFile, "type Conditions []Condition")
	}
	structs := d.structs()
	for _, name := range slices.Sorted(maps.Keys(structs)) {
		d.source.declare(statusFile, structDecl(name, structs[name]))
		d.source.declare(deepCopyFile, deepCopyMethods(name, fieldCopies(structs[name], structs)))
	}
}

func (d *drawer) declareKind(k *kind) {
	markers := []string{"// +kubebuilder:object:root=true"}
	if k.hasSubresource {
		markers = append(markers, "// +kubebuilder:subresource:status")
	}
	const printColumn = "// +kubebuilder:printcolumn:name=%q,type=%s,JSONPath=`%s`"
	for _, c := range k.columns {
		markers = append(markers, fmt.Sprintf(printColumn, c.Name, c.target.leaf.columnType, c.JSONPath))
	}
	markers = append(markers, fmt.Sprintf(printColumn, "Age", "date", ".metadata.creationTimestamp"))
	fill := strings.NewReplacer("$markers", strings.Join(markers, "\n"), "$Kind", k.name, "$Status", d.statusType(k), "'", "`")
	d.source.declare(k.typesFile(), fill.Replace(kindDecls))
	d.source.declare(deepCopyFile, kindDeepCopyMethods(k))
}

func structDecl(name string, fields []field) string {
	lines := []string{"type " + name + " struct {"}
	for _, f := range fields {
		if f.embedded {
			lines = append(lines, f.goType+" `json:\",inline\"`")
		} else {
			lines = append(lines, fmt.Sprintf("%s %s%s `json:\"%s,omitempty\"`", f.name, f.shape, f.goType, f.jsonName()))
		}
	}
	return strings.Join(append(lines, "}"), "\n")
}

const groupDecls = `var (
	GroupVersion  = schema.GroupVersion{Group: "` + group + `", Version: "v1"}
	SchemeBuilder = runtime.NewSchemeBuilder(addKnownTypes)
	AddToScheme   = SchemeBuilder.AddToScheme
)

func addKnownTypes(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Widget{}, &WidgetList{}, &Gadget{}, &GadgetList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}`

// kindDecls has apostrophes for backquotes.
const kindDecls = `type $KindSpec struct {
	Channel string 'json:"channel"'
	Size int32 'json:"size"'
}

$markers
type $Kind struct {
	metav1.TypeMeta 'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'

	Spec $KindSpec 'json:"spec,omitempty"'
	Status $Status 'json:"status,omitempty"'
}

// +kubebuilder:object:root=true
type $KindList struct {
	metav1.TypeMeta 'json:",inline"'
	metav1.ListMeta 'json:"metadata,omitempty"'
	Items []$Kind 'json:"items"'
}`
