package operators

import (
	"fmt"
	"strings"
)

// shape is how a field holds its type.
type shape string

const (
	direct    shape = ""
	byPointer shape = "*"
	inList    shape = "[]"
)

// field is a field of a struct in the API.
type field struct {
	name   string
	shape  shape
	goType string
	// crowded is set for a struct that several columns read, so that no chain may replace it whole.
	crowded bool
	// embedded is set for a struct that is inlined.
	embedded bool
	// promotedFrom names the embedded struct that a selector passes over to reach the field.
	promotedFrom string
}

func (f field) jsonName() string { return strings.ToLower(f.name[:1]) + f.name[1:] }

// leaf is a type at the end of a path.
type leaf struct {
	goType, zero, columnType string
	// valueType is the type of what a chain carries there, and literal is such a value that shows.
	valueType, literal string
}

var (
	textLeaf     = leaf{"string", `""`, "string", "string", `"steady"`}
	phaseLeaf    = leaf{"v1.Phase", `""`, "string", "v1.Phase", `"Running"`}
	countLeaf    = leaf{"int32", "0", "integer", "int32", "3"}
	flagLeaf     = leaf{"bool", "false", "boolean", "bool", "true"}
	optionalLeaf = leaf{"*int32", "nil", "integer", "*int32", "ptr.To[int32](3)"}
	timeLeaf     = leaf{"metav1.Time", "metav1.Time{}", "date", "metav1.Time", "metav1.Now()"}
	timePtrLeaf  = leaf{"*metav1.Time", "nil", "date", "*metav1.Time", "&metav1.Time{Time: time.Now()}"}
	textsLeaf    = leaf{"[]string", "nil", "string", "string", `"first"`}
)

// conditionTypes are the Go types of a condition, of a list of them, and of a condition's type.
type conditionTypes struct{ element, list, name string }

var (
	standardConditions    = conditionTypes{"metav1.Condition", "[]metav1.Condition", "string"}
	homeMadeConditions    = conditionTypes{"v1.Condition", "[]v1.Condition", "v1.ConditionType"}
	namedListOfConditions = conditionTypes{"v1.Condition", "v1.Conditions", "v1.ConditionType"}
)

// target is something in a status that a column can read.
type target struct {
	// header names the column, and is unique.
	header string
	// fields lead from the status to the leaf.
	fields []field
	leaf   leaf
	// condition is the type that the column filters on, if the leaf is a list of conditions.
	condition string
	// twin is the header of a target with the same last struct, or the same condition, at another path.
	twin string
}

func (d *drawer) targets() []target {
	at := func(header, twin, name string, l leaf, parents ...field) target {
		return target{header: header, twin: twin, leaf: l, fields: append(parents, field{name: name, goType: l.goType})}
	}
	top := func(name string, l leaf) target { return at(name, "", name, l) }
	condition := func(header, twin, name string, parents ...field) target {
		list := leaf{d.conditions.list, "nil", "string", d.conditions.name, fmt.Sprintf("%q", name)}
		t := at(header, twin, "Conditions", list, parents...)
		t.condition = name
		return t
	}
	volume := field{name: "Volume", goType: "v1.VolumeInfo", crowded: true}
	gateway := field{name: "Gateway", goType: "v1.GatewayInfo", crowded: true}
	cluster := field{name: "Cluster", goType: "v1.ClusterInfo"}
	return []target{
		top("Phase", phaseLeaf),
		top("Message", textLeaf),
		top("Version", textLeaf),
		top("Revision", textLeaf),
		top("Replicas", countLeaf),
		top("Healthy", flagLeaf),
		top("Capacity", optionalLeaf),
		top("Started", timeLeaf),
		top("LastSync", timePtrLeaf),
		at("Address", "", "Addresses", textsLeaf),
		at("Source", "Target", "Host", textLeaf, field{name: "Source", goType: "v1.Endpoint"}),
		at("Target", "Source", "Host", textLeaf, field{name: "Target", goType: "v1.Endpoint"}),
		at("Current", "Previous", "Image", textLeaf, field{name: "Current", shape: byPointer, goType: "v1.Release"}),
		at("Previous", "Current", "Image", textLeaf, field{name: "Previous", shape: byPointer, goType: "v1.Release"}),
		at("Class", "", "Class", textLeaf, volume),
		at("Claims", "", "Claims", countLeaf, volume),
		at("Leader", "Member", "Node", textLeaf, cluster, field{name: "Leader", shape: byPointer, goType: "v1.Member"}),
		at("Member", "Leader", "Node", textLeaf, field{name: "Members", shape: inList, goType: "v1.Member"}),
		condition("Ready", "GatewayReady", "Ready"),
		condition("Available", "", "Available"),
		condition("Synced", "", "Synced"),
		condition("Degraded", "", "Degraded"),
		condition("StorageReady", "", "StorageReady"),
		condition("DatabaseReady", "", "DatabaseReady"),
		condition("GatewayReady", "Ready", "Ready", gateway),
		condition("Accepted", "", "Accepted", gateway),
	}
}

func (t target) isCondition() bool { return t.condition != "" }

func (t target) isTopLevel() bool { return len(t.fields) == 1 }

// carriesLeaf reports whether the value is the whole leaf, and no part of a list there.
func (t target) carriesLeaf() bool { return t.leaf.valueType == t.leaf.goType }

// jsonPath returns the path of a column. Of a condition, it reads the given part.
func (t target) jsonPath(part string) string {
	path := ".status"
	for _, f := range t.fields {
		path += "." + f.jsonName()
		if f.shape == inList {
			path += "[0]"
		}
	}
	switch {
	case t.isCondition():
		return fmt.Sprintf("%s[?(@.type==%q)].%s", path, t.condition, part)
	case t.leaf == textsLeaf:
		return path + "[0]"
	}
	return path
}
