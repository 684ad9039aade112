package operators

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// drawer holds the choices made so far for one operator.
type drawer struct {
	random     *rand.Rand
	source     source
	kinds      []*kind
	layout     layout
	conditions conditionTypes
	// embedsClient says whether a reconciler embeds its client or has it in a named field.
	embedsClient bool
	lastName     int
}

// kind is a custom resource, with the work that its reconciler has been given.
type kind struct {
	name           string
	hasSubresource bool
	// savesWrongly makes every save miss the status.
	savesWrongly bool
	columns      []plannedColumn
	// chains are followed between the reconciler's Get and its save.
	chains []chain
	// errands are statements that come before that Get, and fetch and save an object themselves.
	errands []string
	// savedByErrand is set once some errand stores this kind's status, which must then never be replaced whole.
	savedByErrand bool
}

func newDrawer(random *rand.Rand) *drawer {
	d := &drawer{random: random, source: source{}}
	d.layout = oneOf(d, ownStatus, ownStatus, sharedStatus, embeddedStatus)
	d.conditions = oneOf(d, standardConditions, standardConditions, standardConditions, homeMadeConditions, namedListOfConditions)
	d.embedsClient = d.chance(70)
	for _, name := range []string{"Widget", "Gadget"} {
		d.kinds = append(d.kinds, &kind{name: name, hasSubresource: d.chance(85), savesWrongly: d.chance(5)})
	}
	return d
}

func (d *drawer) chance(percent int) bool { return d.random.IntN(100) < percent }

func oneOf[T any](d *drawer, choices ...T) T { return choices[d.random.IntN(len(choices))] }

func weighted[T any](d *drawer, choices []T, weight func(T) int) T {
	var urn []T
	for _, choice := range choices {
		for range weight(choice) {
			urn = append(urn, choice)
		}
	}
	return oneOf(d, urn...)
}

// freshName returns an identifier that the operator does not have yet.
func (d *drawer) freshName(stem string) string {
	d.lastName++
	return fmt.Sprint(stem, d.lastName)
}

func (d *drawer) otherKind(k *kind) *kind {
	if k == d.kinds[0] {
		return d.kinds[1]
	}
	return d.kinds[0]
}

func (k *kind) goType() string { return "v1." + k.name }

func (k *kind) controllerFile() file {
	return file{controllerPackage, strings.ToLower(k.name) + "_controller.go"}
}

func (k *kind) typesFile() file { return file{apiPackage, strings.ToLower(k.name) + "_types.go"} }
