package yamlfile_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kyaml "sigs.k8s.io/yaml"
)

// scalars are spelt so that versions of YAML could disagree on them.
var scalars = strings.Fields(`y N yes No on OFF true TRUE tRue null Null ~ '~' "on" 0 -0 +1 010 08 0o17 0x1F 0b11 -0b1 1_000 1e3 1E+3 .5 1. 1.50 -.5
	9007199254740993 18446744073709551615 1e400 12:30:45 2024-01-15 2024-01-15T09:30:00Z = -x --x .status.phase v1 text 'it''s' "a\tb" "\u00e9" größe`)

var tagged = []string{"!!str 1", `!!int "1"`, "!!float 1", "!!binary aGk=", "!!null null", "!custom x", "!!bool yes", "two words"}

type randomYAML struct {
	*rand.Rand
	anchors int
}

func (r *randomYAML) value(depth int) string {
	switch choice := r.IntN(10); {
	case depth > 0 && choice < 3:
		return r.mapping(depth - 1)
	case depth > 0 && choice == 3:
		return "[" + r.value(depth-1) + ", " + r.value(depth-1) + "]"
	case choice == 4 && r.anchors > 0:
		return r.alias()
	case choice == 5:
		return tagged[r.IntN(len(tagged))]
	}
	return scalars[r.IntN(len(scalars))]
}

func (r *randomYAML) alias() string { return fmt.Sprintf("*a%d ", r.IntN(r.anchors)) }

func (r *randomYAML) mapping(depth int) string {
	keys := []string{"a", "b", "c", "d", "on", "12", "1.5", `"<<"`}
	r.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	var entries []string
	for _, key := range keys[:1+r.IntN(4)] {
		switch choice := r.IntN(6); {
		case r.anchors > 0 && choice == 0:
			entries = append(entries, "<<: "+r.alias())
		case r.anchors > 0 && choice == 1:
			entries = append(entries, "<<: ["+r.alias()+", "+r.alias()+"]")
		}
		entries = append(entries, key+": "+r.value(depth))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func (r *randomYAML) stream() string {
	var b strings.Builder
	for range 1 + r.IntN(3) {
		b.WriteString([]string{"---\n", "--- # next\n# note\n", "---\n\n---\n"}[r.IntN(3)])
		for r.anchors = 0; r.anchors < 4; r.anchors++ {
			fmt.Fprintf(&b, "k%d: &a%[1]d %s\n", r.anchors, r.mapping(2))
		}
	}
	return b.String()
}

// asKubectl converts a stream with the libraries that kubectl uses.
func asKubectl(t *testing.T, text string) []string {
	var documents []string
	for reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text))); ; {
		part, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents
		}
		require.NoError(t, err)
		encoded, err := kyaml.YAMLToJSON(part)
		require.NoError(t, err, text)
		if string(encoded) != "null" {
			documents = append(documents, string(encoded))
		}
	}
}

func TestYAMLMeansWhatItMeansToKubectl(t *testing.T) {
	exact := func(text string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&value))
		return value
	}
	r := &randomYAML{Rand: rand.New(rand.NewPCG(1, 2))}
	for range 300 {
		text := r.stream()
		got, err := convert(text)
		require.NoError(t, err, text)
		want, lines := asKubectl(t, text), strings.Split(got, "\n")
		require.Len(t, lines, len(want), text)
		for i := range want {
			require.Equal(t, exact(want[i]), exact(lines[i]), text)
		}
	}
}
