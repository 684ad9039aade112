package test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestLargeReport(t *testing.T) {
	t.Parallel()
	documents := []string{filetest.CRD("Bare", "-")}
	for i := range 300 {
		documents = append(documents, filetest.CRD(fmt.Sprint("W", i), ".status.Phase"))
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "crds", "all.yaml"), strings.Join(documents, "---\n"))

	text := execute(t, command(dir, nil, "colvet", "check", "-o", "markdown=report.md")).stdout

	assert.Regexp(t, `^COUNT +LEVEL +GROUP +RULE\n300 +error +example.com +dead-path\n1 +error +example.com +default-columns\n`, text)
	markdown := read(t, filepath.Join(dir, "report.md"))
	assert.LessOrEqual(t, utf8.RuneCountInString(markdown), 65536)
	assert.Regexp(t, `Cut to fit a comment:\*\* \d+ findings, \d+ tables`, markdown)
	assert.Zero(t, strings.Count(markdown, "```")%2, "no code block is left open")
}
