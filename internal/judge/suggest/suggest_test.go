package suggest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
)

const text = "{type: string}"

// conditions returns the schema of a list whose types are an enum, or any if there are none.
func conditions(types string) string {
	typeField := text
	if types != "" {
		typeField = "{type: string, enum: [" + types + "]}"
	}
	return "conditions: {type: array, items: {type: object, properties: {status: " + text + ", reason: " + text + ", message: " + text +
		", type: " + typeField + "}}}"
}

func input(t *testing.T, spec, status string) suggest.Input {
	t.Helper()
	v := crdtest.Version(t, "{spec: {type: object, required: [dbURL, policy, clusterRef, secretRef, tokenType, host, version, url], properties: {"+spec+"}}, "+
		"status: {type: object, properties: {"+status+"}}}")
	return suggest.Input{Evidence: filler.Evidence{Version: v}}
}

// spell gives each column but Age as Header=path, with a question mark if it is not sure.
func spell(columns []suggest.Column) string {
	shorter := strings.NewReplacer(`conditions[?(@.type=="`, "[", `")]`, "]")
	var all []string
	for _, c := range columns {
		if c.Spec == crd.Age {
			continue
		}
		one := c.Name + "=" + shorter.Replace(c.JSONPath)
		if !c.Sure {
			one += "?"
		}
		all = append(all, one)
	}
	return strings.Join(all, " ")
}

func TestFor(t *testing.T) {
	const (
		reference = "clusterRef: {type: object, required: [name], properties: {name: " + text + "}}"
		number    = "{type: integer}"
	)
	for name, c := range map[string]struct{ spec, status, want string }{
		"no condition that nothing names": {"", conditions("") + ", phase: " + text, "Phase=.status.phase?"},
		"good news before bad":            {"", conditions("Degraded, Available"), "Available=.status.[Available].status?"},
		"bad news if there is no other":   {"", conditions("Degraded, Progressing"), "Degraded=.status.[Degraded].status?"},
		"a task's outcome, not Ready":     {"", conditions("Ready, Complete, Failed"), "Complete=.status.[Complete].status? Failed=.status.[Failed].status?"},
		"a condition, not a phase that cannot fail": {
			"", conditions("Validated") + ", phase: {type: string, enum: [Starting, Running]}", "Validated=.status.[Validated].status? Phase=.status.phase?",
		},
		"a phase that can": {"", conditions("Validated") + ", phase: {type: string, enum: [Running, Failed]}", "Phase=.status.phase?"},
		"a nested list": {
			"", "next: {type: object, properties: {" + conditions("Ready") + "}}", "Ready=.status.next.[Ready].status?",
		},
		"the whole before a part": {
			"", "api: {type: object, properties: {" + conditions("Ready") + "}}, " + conditions("Configured"), "Configured=.status.[Configured].status? Ready=.status.api.[Ready].status?",
		},
		"a list in a list": {
			"", "parents: {type: array, items: {type: object, properties: {" + conditions("Accepted") + "}}}", "Accepted=.status.parents[0].[Accepted].status?",
		},
		"no address that is a secret":       {"dbURL: " + text + ", url: {type: string, description: With the password.}", "webhookURL: " + text, ""},
		"Crossplane's pair":                 {"", conditions("Ready, Synced"), "Ready=.status.[Ready].status? Synced=.status.[Synced].status?"},
		"whether the last reconcile worked": {"", conditions("Available, Reconciled"), "Available=.status.[Available].status? Reconciled=.status.[Reconciled].status?"},
		"Flux's pair": {
			"", conditions("Ready") + ", lastHandledReconcileAt: " + text, "Ready=.status.[Ready].status? Message=.status.[Ready].message?",
		},
		"Knative's pair": {
			"", conditions("Ready") + ", annotations: {type: object}, observedGeneration: " + number,
			"Ready=.status.[Ready].status? Reason=.status.[Ready].reason?",
		},
		"a required reference is sure":         {reference, "", "Cluster=.spec.clusterRef.name"},
		"a text that may be a document is not": {"policy: " + text, "", "Policy=.spec.policy?"},
		"an optional setting alone":            {"replicas: " + number, "", ""},
		"an optional one beside health":        {"replicas: " + number, "readyReplicas: " + number, "Ready=.status.readyReplicas? Desired=.spec.replicas?"},
		"no credential, object or free text": {
			"secretRef: {type: object, properties: {name: " + text + "}}, tokenType: {type: string, enum: [A, B]}, " +
				"host: {type: string, format: password}, version: {type: object}, url: {type: string, maxLength: 100000}",
			"message: " + text + ", connectionURL: " + text, "",
		},
	} {
		columns := suggest.For(input(t, c.spec, c.status))
		assert.Equal(t, c.want, spell(columns), name)
		for _, column := range columns {
			assert.NotEmpty(t, column.Reason, name)
			assert.Equal(t, column.Sure, column.Doubt == "", name)
		}
		if len(columns) > 0 {
			assert.Equal(t, crd.Age, columns[len(columns)-1].Spec, name)
		}
	}
}

func TestSamplesShowWhichSettingsAreUsed(t *testing.T) {
	in := input(t, "engine: "+text+", zone: "+text, "")
	in.Objects = []map[string]any{{"spec": map[string]any{"engine": "Redis"}}}
	assert.Equal(t, "Engine=.spec.engine", spell(suggest.For(in)))
}

func TestTheNameOfAPartIsNotSure(t *testing.T) {
	for _, c := range []struct {
		holder, sibling string
		isSure          bool
	}{
		{"host", "namespace", true},
		{"host", "size", false},
		{"clusterRef", "size", true},
	} {
		spec := c.holder + ": {type: object, required: [name], properties: {name: " + text + ", " + c.sibling + ": " + text + "}}"
		first := suggest.For(input(t, spec, ""))[0]
		assert.Equal(t, ".spec."+c.holder+".name", first.JSONPath)
		assert.Equal(t, c.isSure, first.Sure, c)
	}
}

func TestAFieldThatMayRepeatTheName(t *testing.T) {
	for _, c := range []struct {
		field, value string
		isSure       bool
	}{
		{"clusterName", "north", true},
		{"clusterName", "first", false},
		{"widgetName", "north", false},
	} {
		in := input(t, c.field+": "+text, "")
		in.Objects = []map[string]any{{"metadata": map[string]any{"name": "first"}, "spec": map[string]any{c.field: c.value}}}
		assert.Equal(t, c.isSure, suggest.For(in)[0].Sure, c)
	}
}

func TestMissingHealth(t *testing.T) {
	in := input(t, "host: "+text, conditions("Ready")+", address: "+text+", syncState: "+text)
	for path, want := range map[string]string{
		".spec.host":                   "Ready=.status.[Ready].status?",
		".status.address":              "Ready=.status.[Ready].status?",
		".status.gone.phase":           "Ready=.status.[Ready].status?",
		".status.syncState":            "",
		".status.conditions[0].reason": "",
	} {
		in.Version = in.Version.WithColumns([]crd.Spec{{Name: "Column", Type: "string", JSONPath: path}})
		assert.Equal(t, want, spell(suggest.MissingHealth(in)), path)
	}
}

func TestSiblingsSetTheCustom(t *testing.T) {
	in := input(t, "", conditions("Ready"))
	state := crd.Spec{Name: "State", Type: "string", JSONPath: `.status.conditions[?(@.type=="Ready")].reason`}
	sibling := &crd.Definition{Group: "example.com"}
	sibling.Versions = []*crd.Version{in.Version.WithColumns([]crd.Spec{state})}
	sibling.Versions[0].Definition = sibling

	in.Customary = suggest.Customary([]*crd.Definition{sibling})["example.com"]
	assert.Equal(t, "Ready=.status.[Ready].status?", spell(suggest.For(in)), "one kind makes no custom")
	in.Customary = suggest.Customary([]*crd.Definition{sibling, sibling})["example.com"]
	assert.Equal(t, "State=.status.[Ready].reason?", spell(suggest.For(in)))
}

func TestFreeHeader(t *testing.T) {
	const ready = `.status.conditions[?(@.type=="example.com/OvenReady")]`
	for _, c := range []struct{ path, taken, want string }{
		{ready + ".status", "", "Ready"},
		{ready + ".status", "READY", "Ready-Condition"},
		{ready + ".reason", "Ready Reason", "Ready-Reason"},
		{ready + ".reason", "Reason Ready-Reason", ""},
		{".status.readyReplicas", "", "Ready"},
		{".status.readyReplicas", "Ready", "Ready-Replicas"},
		{".status.version", "Version", "Current-Version"},
		{".spec.door.state", "", "Door-State"},
		{".spec.dBName", "", "DB"},
		{".spec.name", "", "Oven-Name"},
		{".spec.namespace", "", "Target-Namespace"},
	} {
		var others []crd.Spec
		for name := range strings.FieldsSeq(c.taken) {
			others = append(others, crd.Spec{Name: name})
		}
		assert.Equal(t, c.want, suggest.FreeHeader(colpath.Follow(c.path, colpath.Node{}), "Oven", others), c)
	}
}
