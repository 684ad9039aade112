package main

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/colvet/colvet/internal/judge/suggest/rank"
)

// These were chosen by cross-validation, and matter little.
const (
	// leastRepositories must have a fact, which keeps any one project's words out of the table.
	leastRepositories = 6
	// penalty pulls the weights towards 0, and leastWeight is the smallest that is kept.
	penalty     = 1.5
	leastWeight = 0.25
	// damping keeps a project with many kinds from outweighing the rest. At 1 all would weigh the same.
	damping = 0.75
)

// observation is one candidate, and whether the authors show it.
type observation struct {
	facts         []string
	shown, weight float64
}

// fit is a logistic regression. It runs twice: the second time without the facts that hardly count.
func fit(repos []repository) (rank.Weights, error) {
	observations, common := observe(repos)
	weights, err := regress(observations, common)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(weights, func(_ string, weight float64) bool { return math.Abs(weight) < leastWeight })
	return regress(observations, slices.Sorted(maps.Keys(weights)))
}

// observe also returns the facts that enough repositories have.
func observe(repos []repository) (observations []observation, common []string) {
	users := map[string]int{}
	for _, kinds := range repos {
		seen := map[string]bool{}
		for _, e := range kinds {
			for i, facts := range e.Facts() {
				o := observation{facts: facts, weight: math.Pow(float64(len(kinds)), -damping)}
				if e.Shown[e.Candidates[i].Path] {
					o.shown = 1
				}
				observations = append(observations, o)
				for _, fact := range facts {
					seen[fact] = true
				}
			}
		}
		for fact := range seen {
			users[fact]++
		}
	}
	maps.DeleteFunc(users, func(_ string, n int) bool { return n < leastRepositories })
	return observations, slices.Sorted(maps.Keys(users))
}

// regress returns the weights of the facts, which are sorted, that make the observations likeliest.
func regress(observations []observation, facts []string) (rank.Weights, error) {
	indexes := make([][]int, len(observations))
	for i, o := range observations {
		for _, fact := range o.facts {
			if j, isKept := slices.BinarySearch(facts, fact); isKept {
				indexes[i] = append(indexes[i], j)
			}
		}
	}
	loss := func(gradient, x []float64) float64 {
		total := 0.0
		for j, weight := range x {
			total += penalty * weight * weight / 2
			gradient[j] = penalty * weight
		}
		for i, o := range observations {
			logOdds := 0.0
			for _, j := range indexes[i] {
				logOdds += x[j]
			}
			total += o.weight * (math.Log1p(math.Exp(logOdds)) - o.shown*logOdds)
			miss := 1/(1+math.Exp(-logOdds)) - o.shown
			for _, j := range indexes[i] {
				gradient[j] += o.weight * miss
			}
		}
		return total
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return loss(make([]float64, len(x)), x) },
		Grad: func(gradient, x []float64) { loss(gradient, x) },
	}
	result, err := optimize.Minimize(problem, make([]float64, len(facts)), &optimize.Settings{GradientThreshold: 1e-3}, nil)
	if err != nil {
		return nil, err
	}
	weights := rank.Weights{}
	for j, fact := range facts {
		weights[fact] = result.X[j]
	}
	return weights, nil
}
