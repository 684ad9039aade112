package test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/test/operators"
)

// TestDrawnOperators holds who fills each column to what running the controller stores.
// COLVET_SEED draws other operators, and go test -artifacts keeps them.
func TestDrawnOperators(t *testing.T) {
	t.Parallel()
	testDrawnOperators(t, drawingSeed(t, 1), 36)
}

func testDrawnOperators(t *testing.T, seed uint64, count int) {
	drawn := drawOperators(t, seed, count)
	shown := runOperators(t, drawn)
	reports := checkOperators(t, drawn)

	var all answers
	for i, o := range drawn {
		for j, c := range o.Columns {
			a := answer{seed, o.Name, c, shown[i][j], filledBy(t, reports[i], c)}
			assert.Equal(t, c.MeantToShow, a.isFilled, "the generator has an idiom that does not do what it says: %s", a)
			all = append(all, a)
		}
	}
	filled := all.where(func(a answer) bool { return a.isFilled })
	blank := all.where(func(a answer) bool { return !a.isFilled })
	right := len(filled.saying(model.ByController)) + len(blank.saying(model.ByNobody))
	t.Logf("filled: %s", filled.totals())
	t.Logf("blank: %s", blank.totals())
	t.Logf("right: %d of %d", right, len(all))
	t.Logf("unknown, of the columns with each idiom:\n%s", all.unknownByIdiom())
	write(t, filepath.Join(t.ArtifactDir(), "answers.txt"), all.String())

	denied := filled.saying(model.ByNobody)
	invented := blank.saying(model.ByController)
	if len(denied)+len(invented) > 0 {
		t.Logf("wrong:\n%s%s", denied, invented)
	}
	if len(denied) > 0 {
		t.Errorf("nobody is said to fill %d columns that are filled", len(denied))
	}
	assert.LessOrEqual(t, len(invented), len(blank)/100, "blank columns that the controller is said to fill")
	assert.GreaterOrEqual(t, 100*float64(right)/float64(len(all)), 85.0, "percentage of right answers")
}

// drawingSeed returns COLVET_SEED, or else the usual seed.
func drawingSeed(t *testing.T, usual uint64) uint64 {
	t.Helper()
	seed := usual
	if text := os.Getenv("COLVET_SEED"); text != "" {
		var err error
		seed, err = strconv.ParseUint(text, 10, 64)
		require.NoError(t, err, "COLVET_SEED")
	}
	t.Logf("COLVET_SEED=%d", seed)
	return seed
}

func drawOperators(t *testing.T, seed uint64, count int) []*operators.Operator {
	t.Helper()
	var drawn []*operators.Operator
	for i := range count {
		o, err := operators.Draw(seed, i)
		require.NoError(t, err)
		drawn = append(drawn, o)
	}
	return drawn
}

// runOperators writes each operator as a project among the test's artifacts, and returns what running it shows.
func runOperators(t *testing.T, drawn []*operators.Operator) []operators.Shown {
	t.Helper()
	for _, o := range drawn {
		require.NoError(t, o.Write(filepath.Join(t.ArtifactDir(), o.Name)))
	}
	checker, err := operators.NewChecker(t.Context(), repoRoot)
	require.NoError(t, err)
	for _, o := range drawn {
		require.NoError(t, checker.Check(o))
	}
	shown, err := operators.Run(t.Context(), repoRoot, t.TempDir(), drawn)
	require.NoError(t, err)
	return shown
}

// checkOperators returns colvet's report on each project that runOperators has written.
func checkOperators(t *testing.T, drawn []*operators.Operator) []*colvet.Report {
	t.Helper()
	var reports []*colvet.Report
	for _, o := range drawn {
		dir := filepath.Join(t.ArtifactDir(), o.Name)
		// Artifacts may be kept inside this repository, which is not the one to read.
		succeed(t, command(dir, nil, "git", "init", "--quiet"))
		checked := execute(t, command(dir, nil, "colvet", "check", "-o", "json"))
		require.Contains(t, []int{0, 1}, checked.code, "%s: %s", o.Name, checked.stderr)
		reports = append(reports, checked.report(t))
	}
	return reports
}

func filledBy(t *testing.T, report *colvet.Report, c *operators.Column) model.FilledBy {
	t.Helper()
	columns := table(t, report, c.Subject()).Columns
	i := slices.IndexFunc(columns, func(served model.Column) bool { return served.JSONPath == c.JSONPath })
	require.GreaterOrEqual(t, i, 0, "%s has no column %s", c.Kind, c.Name)
	return columns[i].FilledBy
}

// answer is what colvet said of a column, beside the truth.
type answer struct {
	seed     uint64
	operator string
	column   *operators.Column
	isFilled bool
	said     model.FilledBy
}

func (a answer) String() string {
	truth := "blank"
	if a.isFilled {
		truth = "filled"
	}
	return fmt.Sprintf("seed %d, %s, %s %s is %s; colvet says %s\n\t%s",
		a.seed, a.operator, a.column.Kind, a.column.JSONPath, truth, a.said, strings.Join(a.column.Idioms, " > "))
}

type answers []answer

func (as answers) String() string {
	var text strings.Builder
	for _, a := range as {
		fmt.Fprintln(&text, a)
	}
	return text.String()
}

func (as answers) where(holds func(answer) bool) answers {
	return slices.DeleteFunc(slices.Clone(as), func(a answer) bool { return !holds(a) })
}

func (as answers) saying(who model.Who) answers {
	return as.where(func(a answer) bool { return a.said.Who == who })
}

func (as answers) totals() string {
	return fmt.Sprintf("%d, of which controller %d, nobody %d, unknown %d",
		len(as), len(as.saying(model.ByController)), len(as.saying(model.ByNobody)), len(as.saying(model.ByUnknown)))
}

// unknownByIdiom has a line for each idiom with an unknown answer, the greatest share first.
func (as answers) unknownByIdiom() string {
	uses := as.countByIdiom()
	unknown := as.saying(model.ByUnknown).countByIdiom()
	idioms := slices.Sorted(maps.Keys(unknown))
	slices.SortStableFunc(idioms, func(a, b string) int { return unknown[b]*uses[a] - unknown[a]*uses[b] })
	var text strings.Builder
	for _, idiom := range idioms {
		fmt.Fprintf(&text, "%4d of %4d  %s\n", unknown[idiom], uses[idiom], idiom)
	}
	return text.String()
}

func (as answers) countByIdiom() map[string]int {
	counts := map[string]int{}
	for _, a := range as {
		for _, idiom := range slices.Compact(slices.Sorted(slices.Values(a.column.Idioms))) {
			counts[idiom]++
		}
	}
	return counts
}
