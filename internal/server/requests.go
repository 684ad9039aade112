package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/observe"
)

// tryOtherRequests asks for a table that code makes in the ways that one list does not: by pages, and by name. Built-ins are
// left out, since this fetches an object's metadata, which can hold a Secret's values.
func (r remote) tryOtherRequests(ctx context.Context, t target, version string, o *Observation) {
	gaveTable := len(o.Readings) > 0 && o.Readings[0].Failure == ""
	if !t.mayBeAggregated() || !gaveTable {
		return
	}
	trial := &requestTrial{api: r.api}
	page := observe.Request{Resource: t.Resource, Version: version, Namespace: r.opts.Namespace}
	first := trial.compare(ctx, "the first page of a list", page, page)
	if first.objects.Count == 0 {
		return
	}
	if first.objects.Continue != "" && first.table.Continue != "" {
		ofObjects, ofTable := page, page
		ofObjects.Continue = first.objects.Continue
		ofTable.Continue = first.table.Continue
		trial.compare(ctx, "the second page of a list", ofObjects, ofTable)
	}
	named := observe.Request{Resource: t.Resource, Version: version, Namespace: first.objects.First.Namespace, Name: first.objects.First.Name}
	byName := trial.compare(ctx, "one object that is asked for by name", named, named)

	o.Readings[0].Faults = trial.faults
	if statusCode(byName.objectsErr) == http.StatusForbidden {
		o.Notes = append(o.Notes, model.Advice(t.String()+": no object was asked for by name; to have that checked, allow get on this resource"))
	}
	hasOneObject := first.objects.Count == 1 && first.objects.Continue == ""
	if hasOneObject && len(t.stored) > 0 {
		o.Notes = append(o.Notes, model.Advice(t.String()+": one object makes no second page; to have paging checked, add a fixture"))
	}
}

// requestTrial holds tables to the objects that the same requests give.
type requestTrial struct {
	api    *observe.Client
	faults []tables.Fault
}

// answers are those to one request, for the objects and for their table.
type answers struct {
	objects, table       observe.Outline
	objectsErr, tableErr error
}

// compare notes a fault only if it shows twice, since objects come and go, and so do servers.
func (t *requestTrial) compare(ctx context.Context, what string, ofObjects, ofTable observe.Request) answers {
	first := t.ask(ctx, ofObjects, ofTable)
	cause, text := first.fault()
	if cause == "" {
		return first
	}
	second := t.ask(ctx, ofObjects, ofTable)
	if again, _ := second.fault(); again == cause && second.objects.Count == first.objects.Count {
		t.faults = append(t.faults, tables.Fault{Cause: cause, On: what, Text: text})
	}
	return first
}

func (t *requestTrial) ask(ctx context.Context, ofObjects, ofTable observe.Request) answers {
	var a answers
	a.objects, a.objectsErr = t.api.OutlineObjects(ctx, ofObjects)
	if a.objectsErr == nil && a.objects.Count > 0 {
		a.table, a.tableErr = t.api.OutlineTable(ctx, ofTable)
	}
	return a
}

// transient are the answers that say only that the object or the page has gone, or that the server is busy.
var transient = []int32{http.StatusNotFound, http.StatusGone, http.StatusTooManyRequests}

// fault returns no cause if the table is right, or if the objects could not be had to compare it with.
func (a answers) fault() (tables.Cause, string) {
	switch {
	case a.objectsErr != nil || slices.Contains(transient, statusCode(a.tableErr)):
		return "", ""
	case a.tableErr != nil:
		return tables.FailsRequest, describeFailure(a.tableErr)
	case a.table.Count < a.objects.Count:
		return tables.LosesRow, fmt.Sprintf("it gives %d of %d rows", a.table.Count, a.objects.Count)
	case a.table.Continue == "" && a.objects.Continue != "":
		return tables.LosesContinue, "the table lacks the list's continue token"
	case a.table.ResourceVersion == "" && a.objects.ResourceVersion != "":
		return tables.LosesResourceVersion, "the table lacks the list's resource version"
	}
	return "", ""
}
