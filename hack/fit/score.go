package main

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/colvet/colvet/internal/judge/suggest/rank"
)

const folds = 5

// scores has a share for each repository, so that all weigh the same.
type scores struct {
	// offered is of the kinds that get a column, precision of those columns that the authors show, and recall of the
	// authors' plain columns that are among them.
	offered, precision, recall []float64
}

// crossValidate scores each repository with weights that were fitted without it.
func crossValidate(repos []repository) (scores, error) {
	var s scores
	for fold := range folds {
		var fitted, leftOut []repository
		for i, kinds := range repos {
			if i%folds == fold {
				leftOut = append(leftOut, kinds)
			} else {
				fitted = append(fitted, kinds)
			}
		}
		weights, err := fit(fitted)
		if err != nil {
			return s, err
		}
		for _, kinds := range leftOut {
			s.add(kinds, weights)
		}
	}
	return s, nil
}

func (s *scores) add(kinds repository, weights rank.Weights) {
	var offered, suggested, right, wanted, found float64
	for _, e := range kinds {
		chosen := weights.Rank(e.Kind).Choose(func(rank.Choice) bool { return true })
		offered += float64(min(len(chosen), 1))
		suggested += float64(len(chosen))
		wanted += float64(min(len(e.Plain), rank.MostColumns))
		for _, c := range chosen {
			if e.Shown[c.Path] {
				right++
			}
			if e.Plain[c.Path] {
				found++
			}
		}
	}
	s.offered = append(s.offered, offered/float64(len(kinds)))
	s.recall = append(s.recall, found/wanted)
	if suggested > 0 {
		s.precision = append(s.precision, right/suggested)
	}
}

func (s scores) String() string {
	percent := func(shares []float64) float64 { return 100 * stat.Mean(shares, nil) }
	return fmt.Sprintf("offered %.1f%%, precision %.1f%%, recall %.1f%%", percent(s.offered), percent(s.precision), percent(s.recall))
}
