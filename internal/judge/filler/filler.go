// Package filler says who fills a column: the server, a user, the controller, nobody, or someone unknown. A column and what
// is known of its version go into Evidence.Of, and an Answer comes out, with the line that writes it or the reason why none does.
package filler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Evidence is what is known of a version beside its schema.
type Evidence struct {
	Version *crd.Version
	// Go and Controller are nil if no source was found.
	Go         *gotypes.Type
	Controller *controller.Kind
	// RoleWithoutStatus is the project's role, if that grants the resource and none grants its status.
	RoleWithoutStatus model.Position
}

// Cause is why nobody fills a column whose path works.
type Cause int

// The causes.
const (
	Unwritten Cause = iota + 1
	Unset
	NotSaved
	Pruned
)

// Answer is who fills a column. Cause is set where the controller or the server is why nobody does.
type Answer struct {
	model.FilledBy
	Cause Cause
	// Remedy says how to have the status saved, if that is the cause.
	Remedy string
	// BesidesDefault is why nobody else fills a column that shows the schema's default, if that is known.
	BesidesDefault Cause
	// IsFallback is set if the controller only gives it a default, or a value on an error or a deletion.
	IsFallback bool
}

func nobody(cause Cause, reason string) Answer {
	return Answer{FilledBy: model.FilledBy{Who: model.ByNobody, Reason: reason}, Cause: cause}
}

func by(who model.Who, reason string) Answer {
	return Answer{FilledBy: model.FilledBy{Who: who, Reason: reason}}
}

// clientsMetadata are the fields of metadata that an object has only if a client sets them.
var clientsMetadata = []string{"labels", "annotations", "ownerReferences", "finalizers"}

// Of answers for a column of the version, declared or proposed.
func (e Evidence) Of(c crd.Column) Answer {
	d := e.Version.Definition
	switch {
	case c.Path.Invalid != nil:
		return nobody(0, "its path does not parse")
	case c.Path.Dead != "":
		return nobody(0, c.Path.Dead)
	case !c.Works():
		return nobody(0, "its type cannot show the field")
	case d.StoresUnconverted && d.StoragePrunes(c):
		return nobody(Pruned, "the storage version prunes the field")
	case len(c.Path.Targets) == 0:
		return by(model.ByUnknown, "the path can lead anywhere")
	}
	target := c.Path.Targets[0]
	switch keys := target.FieldNames(); {
	case len(keys) == 0, keys[0] == "kind", keys[0] == "apiVersion":
		return by(model.ByServer, "")
	case keys[0] == "metadata" && len(keys) > 1 && !slices.Contains(clientsMetadata, keys[1]):
		return by(model.ByServer, "")
	case keys[0] != "status":
		return by(model.ByUser, "")
	}
	answer := e.ofStatus(c, target)
	if answer.Who == model.ByController || !e.hasDefault(c, target) {
		return answer
	}
	defaulted := by(model.ByServer, "the schema has a default")
	if answer.Who == model.ByNobody {
		defaulted.Reason += ", and " + answer.Reason
		defaulted.BesidesDefault = answer.Cause
		defaulted.Remedy = answer.Remedy
	}
	return defaulted
}

func (e Evidence) hasDefault(c crd.Column, target colpath.Target) bool {
	return target.Schema().Default.Object != nil || tables.Cell(c.Spec, e.Version.Defaulted(map[string]any{})) != ""
}

func (e Evidence) ofStatus(c crd.Column, target colpath.Target) Answer {
	d := e.Version.Definition
	switch {
	case d.Framework != "":
		return by(model.ByUnknown, "the controller of the "+d.Framework+" writes the status")
	case e.Controller == nil:
		return by(model.ByUnknown, "no Go type found for "+d.Names.Kind)
	}
	verdict, cause, why := e.ask(c, target)
	switch verdict.Answer {
	case controller.No:
		return nobody(cause, why)
	case controller.CannotTell:
		return by(model.ByUnknown, cmp.Or(verdict.Reason, "the path names no single field of the status"))
	}
	if unsaved, isUnsaved := e.unsaved(verdict.Write); isUnsaved {
		return unsaved
	}
	written := model.FilledBy{Who: model.ByController, File: verdict.Pos.File, Line: verdict.Pos.Line}
	return Answer{FilledBy: written, IsFallback: verdict.IsFallback}
}

// ask puts the question that the path raises, and says what a No would mean.
func (e Evidence) ask(c crd.Column, target colpath.Target) (controller.Verdict, Cause, string) {
	kind, filter := e.Controller, FilterOf(target)
	keys := target.FieldNames()
	field := kind.Writes(keys)
	unwritten := "the controller never writes " + field.GoName
	if filter.Key == "" {
		return atFirstItem(kind, field.Verdict, target), Unwritten, unwritten
	}
	item := kind.Gives(filter.List, filter.Key, filter.Value)
	_, isCondition := c.Path.Condition()
	switch {
	case item.Answer == controller.No && isCondition:
		return item, Unset, fmt.Sprintf("the controller never sets a %q condition on %s", filter.Value, kind.Name)
	case item.Answer == controller.No && field.Answer != controller.No:
		return item, Unset, fmt.Sprintf("the controller never gives an item of %s the %s %q", colpath.Spell(filter.List...), filter.Key, filter.Value)
	case item.Answer == controller.CannotTell:
		return item, 0, ""
	case item.Answer == controller.Yes && field.Answer == controller.Yes:
		return inItem(kind, item, filter, keys[min(len(filter.List), len(keys)-1)]), 0, ""
	}
	return field.Verdict, Unwritten, unwritten
}

// inItem names the line that gives the item its field. One that only starts a condition off may give it no message.
func inItem(kind *controller.Kind, item controller.Verdict, filter Filter, field string) controller.Verdict {
	if write, ok := kind.GivesBeside(filter.List, filter.Key, filter.Value, field); ok {
		item.Pos = write.Pos
	} else if field == "reason" || field == "message" {
		return controller.Verdict{Reason: fmt.Sprintf("it is set at %s, but colvet does not see it given a %s", item.Pos.Where(), field)}
	}
	return item
}

// atFirstItem names the line of the type that is set first, for a column such as conditions[0].message.
func atFirstItem(kind *controller.Kind, verdict controller.Verdict, target colpath.Target) controller.Verdict {
	steps := target.Steps
	if verdict.Answer != controller.Yes || len(steps) < 2 {
		return verdict
	}
	item, field := steps[len(steps)-2].List, steps[len(steps)-1].Key
	if item == nil || item.Filter != nil || item.Index != 0 {
		return verdict
	}
	list := colpath.Target{Steps: steps[:len(steps)-2]}.FieldNames()
	if write, ok := kind.GivesBeside(list, "type", kind.FirstLabel(list, "type"), field); ok {
		verdict.Pos = write.Pos
	}
	return verdict
}

// Filter picks the items of a list that have a text under a key.
type Filter struct {
	List       []string
	Key, Value string
}

// FilterOf returns the first such filter on the way to a target, or the zero value.
func FilterOf(target colpath.Target) Filter {
	for i, step := range target.Steps {
		if step.List == nil || step.List.Filter == nil {
			continue
		}
		f := step.List.Filter
		readsOneKey := len(f.Steps) == 1 && f.Steps[0].List == nil
		if text, isText := f.Value.(string); isText && f.Operator == "==" && readsOneKey {
			return Filter{List: colpath.Target{Steps: target.Steps[:i]}.FieldNames(), Key: f.Steps[0].Key, Value: text}
		}
	}
	return Filter{}
}

// IsDead reports whether the schema or the Go type alone shows that the column is blank.
func (a Answer) IsDead() bool { return a.Who == model.ByNobody && a.Cause == 0 }
