package rank

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Weights is a logistic model: the weights of a candidate's facts add up to the log-odds that authors show it.
type Weights map[string]float64

//go:embed weights.tsv
var fitted string

// Fitted returns the weights that are checked in.
var Fitted = sync.OnceValue(func() Weights {
	weights := Weights{}
	for line := range strings.Lines(fitted) {
		number, fact, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if weight, err := strconv.ParseFloat(number, 64); err == nil {
			weights[fact] = weight
		}
	}
	return weights
})

// Table spells the weights as weights.tsv does.
func (w Weights) Table() string {
	var b strings.Builder
	b.WriteString("weight\tfact\n")
	for _, fact := range slices.Sorted(maps.Keys(w)) {
		fmt.Fprintf(&b, "%+.2f\t%s\n", w[fact], fact)
	}
	return b.String()
}

// Chance returns how likely authors are to show a column with these facts.
func (w Weights) Chance(facts []string) float64 {
	sum := 0.0
	for _, fact := range facts {
		sum += w[fact]
	}
	return 1 / (1 + math.Exp(-sum))
}
