package exception

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const head = "resource: widgets.example.com\nexceptions:\n"

func stored(t *testing.T, text string) (path string, entries []*Entry, err error) {
	path = filepath.Join(t.TempDir(), "e.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	entries, err = Load([]string{path}, []string{"dead-path", "missing-age", "blank-cell"})
	return path, entries, err
}

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestBadEntriesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		head + "- rule: dead-path\n  reason: ' '":                                `:4: .*no reason`,
		head + "- rule: deadpath\n  reason: r":                                   `:3: .*did you mean dead-path`,
		head + "- rule: dead-path\n  reasn: r":                                   `:4: unknown key "reasn"; did you mean reason`,
		head + "- rule: dead-path\n  reason: r\n  expires: 1/2/27":               `:5: .*YYYY-MM-DD`,
		head + "- rule: dead-path\n  reason: r\n  kubernetes: new":               `:5: .*range of releases`,
		head + "- rule: dead-path\n  reason: r\n  versions: [v*]":                `:5: .*no globs`,
		head + "  rule: dead-path\n  reason: r":                                  `:3: .*must be a list`,
		head + strings.Repeat("- {rule: dead-path, reason: r}\n", 2):             `:4: duplicate .*e.yaml:3`,
		"resource: 'w*.example.com'\nexceptions: [{rule: dead-path, reason: r}]": `:1: .*for a whole group`,
	} {
		_, _, err := stored(t, text)
		require.ErrorIs(t, err, model.ErrInput, text)
		assert.Regexp(t, want, err.Error())
	}
}

func TestApply(t *testing.T) {
	for _, c := range []struct {
		entry                    string
		excepted, stale, expired bool
	}{
		{entry: "rule: dead-path", excepted: true},
		{entry: "rule: dead-path, column: Port, versions: [v1], kubernetes: '>=1.35', expires: 2026-03-01", excepted: true},
		{entry: "rule: dead-path, expires: 2026-02-28", excepted: true, expired: true},
		{entry: "rule: dead-path, versions: [v1, v2]", excepted: true, stale: true},
		{entry: "rule: dead-path, column: Host", stale: true},
		{entry: "rule: dead-path, versions: [v0]", stale: true},
		{entry: "rule: dead-path, kubernetes: <1.35"},
		{entry: "rule: missing-age"},
		{entry: "rule: blank-cell"},
	} {
		_, entries, err := stored(t, head+"- {reason: r, "+c.entry+"}")
		require.NoError(t, err)
		findings := []model.Finding{{Rule: "dead-path", Resource: "widgets.example.com", Version: "v1", Column: "Port"}}
		review := NewMatcher(entries, "v1.35.0").Apply(findings, Coverage{
			IsWhole:    func(string) bool { return true },
			Versions:   map[string][]string{"widgets.example.com": {"v1", "v2"}},
			Ran:        func(rule, _, version string) bool { return rule != "missing-age" && version != "v0" },
			NeverStale: func(rule string) bool { return rule == "blank-cell" },
		}, time.Date(2026, 3, 1, 23, 0, 0, 0, time.UTC))

		assert.Equal(t, []bool{c.excepted, c.stale, c.expired}, []bool{findings[0].Excepted, review.Stale != nil, review.Expired != nil}, c.entry)
	}
}

func newEntry(reason string) []*Entry {
	return For([]model.Finding{{Rule: "dead-path", Resource: "widgets.example.com", Version: "v1", Column: "Port"}}, nil, reason, "")
}

func TestAddThenPruneGivesTheFileBack(t *testing.T) {
	for _, text := range []string{
		"# why\n" + head + "  # about age\n  - rule: missing-age # inline\n    reason: |\n      Two\n\n      - paragraphs.\n\n# the end\n",
		strings.ReplaceAll("\ufeff"+head+"- {rule: missing-age, reason: r}\n", "\n", "\r\n"),
		"resource: others.example.com\nexceptions:\n- {rule: missing-age, reason: r}\n",
	} {
		path, _, err := stored(t, text)
		require.NoError(t, err)
		err = add(t, path, newEntry("yes: #1\nand 'more'"))
		require.NoError(t, err)
		entries, err := Load([]string{path}, nil)
		require.NoError(t, err)
		require.Len(t, entries, 2)
		assert.Equal(t, "yes: #1\nand 'more'", entries[1].Reason)

		err = prune(t, Stale{Entry: entries[1]})
		require.NoError(t, err)
		assert.Equal(t, text, content(t, path))
	}
}

func TestPruneKeepsWhatAnAnchorGave(t *testing.T) {
	path, entries, err := stored(t, head+"- {rule: missing-age, reason: &why Shared.}\n# kept\n- {rule: dead-path, reason: *why}\n")
	require.NoError(t, err)
	err = prune(t, Stale{Entry: entries[0]})

	require.NoError(t, err)
	assert.Equal(t, head+"  # kept\n  - rule: dead-path\n    reason: Shared.\n", content(t, path))
}

func TestPruneTakesOutOneVersion(t *testing.T) {
	for before, after := range map[string]string{" [v1, v2] # both\n": " [v2] # both\n", "\n  - v1\n  - v2\n": "\n  - v2\n"} {
		const entry = head + "- rule: dead-path\n  reason: r\n  versions:"
		path, entries, err := stored(t, entry+before)
		require.NoError(t, err)
		err = prune(t, Stale{Entry: entries[0], Unused: []string{"v1"}})

		require.NoError(t, err)
		assert.Equal(t, entry+after, content(t, path))
	}
}

func TestNameCannotLeadOutside(t *testing.T) {
	dir := t.TempDir()
	err := add(t, filepath.Join(dir, "exceptions"), For([]model.Finding{{Rule: "dead-path", Resource: "../escaped", Version: "v1"}}, nil, "r", ""))

	require.ErrorIs(t, err, model.ErrInput)
	assert.NoFileExists(t, filepath.Join(dir, "escaped.yaml"))
}

// FuzzEdit holds that an edit either gives exactly the entries that were meant, or leaves the file alone.
func FuzzEdit(f *testing.F) {
	f.Add(head+"- rule: missing-age\n  reason: >\n    r\n---\n{resource: a, exceptions: [&e {rule: dead-path, reason: r}, {<<: *e, column: C}]}", "a: b")
	f.Add(`{"resource": "widgets.example.com", "exceptions": [{"rule": "missing-age", "reason": "r"}]}`, "\"\n#")
	f.Fuzz(func(t *testing.T, text, reason string) {
		path, before, err := stored(t, text)
		if err != nil || strings.TrimSpace(reason) == "" || !utf8.ValidString(reason) {
			return
		}
		want := slices.Concat(before, newEntry(reason))
		if err = add(t, path, newEntry(reason)); err != nil {
			require.Equal(t, text, content(t, path))
			return
		}
		edited := content(t, path)
		after, err := Parse(yamlfile.New(path, []byte(edited)), nil)
		require.NoError(t, err)
		require.Equal(t, describe(want), describe(after))

		if err = prune(t, Stale{Entry: after[0]}); err != nil {
			require.Equal(t, edited, content(t, path))
			return
		}
		pruned, err := Load([]string{path}, nil)
		require.NoError(t, err)
		require.Equal(t, describe(after[1:]), describe(pruned))
	})
}

func add(t *testing.T, path string, entries []*Entry) error {
	changes, err := Add(path, entries)
	if err == nil {
		_, err = edit.Apply(t.Context(), changes...)
	}
	return err
}

func prune(t *testing.T, stale ...Stale) error {
	_, err := edit.Apply(t.Context(), Prune(stale)...)
	return err
}

func TestPruneKeepsTextThatLooksLikeAComment(t *testing.T) {
	const kept = head + "  - rule: dead-path\n    reason: |\n      Tracked upstream in\n      #1234\n"
	path, entries, err := stored(t, kept+"  # about age\n  - rule: missing-age\n    reason: Old.\n")
	require.NoError(t, err)

	require.NoError(t, prune(t, Stale{Entry: entries[1]}))
	assert.Equal(t, kept, content(t, path))
}

func TestPruneOfSeveralDocumentsLeavesNoSeparator(t *testing.T) {
	document := func(name string) string {
		return "resource: " + name + "\nexceptions:\n- {rule: dead-path, reason: r}\n"
	}
	path, entries, err := stored(t, strings.Join([]string{document("a"), document("b"), document("c"), document("d")}, "---\n"))
	require.NoError(t, err)

	require.NoError(t, prune(t, Stale{Entry: entries[0]}, Stale{Entry: entries[1]}, Stale{Entry: entries[3]}))
	assert.Equal(t, document("c"), content(t, path))
}

// kubectl lets a merge key override the keys above it, but the first release read these files by the specification.
func TestMergeKeyOverridesNothing(t *testing.T) {
	_, entries, err := stored(t, head+"- &e {rule: dead-path, reason: r}\n- {rule: missing-age, <<: *e}\n")

	require.NoError(t, err)
	assert.Equal(t, "missing-age", entries[1].Rule)
}

func TestConcurrentAddsLoseNothing(t *testing.T) {
	path, _, err := stored(t, "# exceptions\n")
	require.NoError(t, err)
	var runs sync.WaitGroup
	for run := range 4 {
		var findings []model.Finding
		for i := range 50 {
			findings = append(findings, model.Finding{Rule: "dead-path", Resource: fmt.Sprintf("r%d.example.com", i%5), Version: "v1", Column: fmt.Sprint(run, "-", i)})
		}
		runs.Go(func() { assert.NoError(t, add(t, path, For(findings, nil, "r", ""))) })
	}
	runs.Wait()

	entries, err := Load([]string{path}, nil)
	require.NoError(t, err)
	assert.Len(t, entries, 200)
}
