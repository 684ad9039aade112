package generate

import (
	"regexp"
	"slices"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Known tells the values that a project's own code gives to a field.
type Known interface {
	Values(keys []string) []string
	OmitsZero(path *colpath.Path) bool
}

var exampleInDescription = regexp.MustCompile("(?i)(?:e\\.g\\.|for example|example:|such as)[,:]? +[\"'`]([^\"'`\\s]{1,40})[\"'`]")

// givenValue returns a text that the project itself gives for a field: a constant of its controller's, or an example.
// It returns nil if there is none, or if the schema has an enum or a default.
func (b *builder) givenValue(v *crd.Version, t colpath.Target) any {
	schemaGivesValue := len(t.EnumTexts()) > 0 || t.Schema().Default.Object != nil
	if t.Kind() != colpath.String || schemaGivesValue || slices.ContainsFunc(t.Steps, isListStep) {
		return nil
	}
	var texts []string
	if b.known != nil {
		texts = slices.Clone(b.known.Values(t.FieldNames()))
		slices.SortStableFunc(texts, func(a, b string) int { return healthRank(a) - healthRank(b) })
	}
	texts = append(texts, v.Example(t.FieldNames()))
	if m := exampleInDescription.FindStringSubmatch(t.Schema().Description); m != nil {
		texts = append(texts, m[1])
	}
	if describesDuration.MatchString(t.Schema().Description) && !t.IsTime() {
		texts = append(texts, "1h")
	}
	for _, text := range texts {
		if text != "" && accepts(t.Node, text) {
			return text
		}
	}
	return nil
}

// healthRank is lowest for the state of an object that is well.
func healthRank(state string) int {
	switch words := spell.WordsOf(state); {
	case words.Is("true ready running active available healthy succeeded provisioned bound"):
		return 0
	case words.Is("green ok completed complete success successful deployed done created established synced valid"):
		return 1
	case words.Has("failed failure error unknown not"):
		return 3
	}
	return 2
}

var describesDuration = regexp.MustCompile(`(?i)^[^.]*\b(duration|interval|how often|how long)\b`)
