package rules

import (
	"cmp"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/guess"
)

const unlistedFieldID = "unlisted-field"

var unlistedField = &Rule{
	ID:      unlistedFieldID,
	Level:   model.Warning,
	Summary: "The schema is open or absent, and the column's field is not in the Go type or among the listed properties.",
	Why: "A v1beta1 CRD, or an object that preserves unknown fields, keeps whatever is written, so `dead-path` cannot be sure. " +
		"But a controller writes only what its type has. " +
		"With no Go type, it is reported only if a listed field is plainly the one that was meant.",
	Bad:   withAge("- {name: Region, type: string, jsonPath: .spec.options.regoin}"),
	Good:  withAge("- {name: Region, type: string, jsonPath: .spec.options.region}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		listed, ok := listedFieldsOf(c)
		if !ok {
			return
		}
		path := colpath.Follow(c.JSONPath, listed.root)
		meant := guessFor(c, listed.root)
		p.report(diagnostic{
			at:      c.atPath(),
			message: path.WhyDeadIn(listed.name),
			effect:  "a blank cell, unless something else writes the field",
			advice:  cmp.Or(adviceFor(meant), whenGone(path)),
			fix:     p.fixForBroken(c, meant),
		})
	},
}

// listing is the fields that a resource is meant to have.
type listing struct {
	root colpath.Node
	name string
}

// listedFieldsOf returns the listing that lacks the column's field, if one does.
func listedFieldsOf(c column) (listing, bool) {
	if !c.Path.PassesOpenObject() || c.isSeenFilled() {
		return listing{}, false
	}
	root := c.subject.Version.Root
	// controller-gen lists the fields of other modules' types too, which are open in the Go type as it is read here.
	listsAllFields := c.subject.Version.Definition.Legacy && c.subject.Generated()
	if goType := c.subject.Go; goType != nil {
		listed := listing{root.WithSchema(goType.Schema()), "the Go type " + goType.Kind.Kind}
		if path := colpath.Follow(c.JSONPath, listed.root); path.Dead != "" || !listsAllFields || !path.PassesOpenObject() {
			return listed, path.Dead != ""
		}
	}
	listed := listing{root.Closed(), "the listed properties"}
	if colpath.Follow(c.JSONPath, listed.root).Dead == "" {
		return listing{}, false
	}
	meant := guess.Path(c.Spec, listed.root, guess.Evidence{})
	isPlainSlip := meant.Path != "" && meant.Caution == ""
	return listed, isPlainSlip || listsAllFields
}
