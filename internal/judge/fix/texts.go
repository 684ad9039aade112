package fix

import (
	"os"
	"strings"
	"unicode/utf8"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// texts reads each file once. One that cannot be read is empty.
type texts struct {
	parallel.Memo[string, *edit.Text]
}

func (t *texts) of(name string) *edit.Text {
	return t.Get(name, func() *edit.Text {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			if file, err := yamlfile.Read(name); err == nil {
				return edit.NewText(file)
			}
		}
		return edit.NewText(yamlfile.New(name, nil))
	})
}

// excerpt returns the line at a position, or "" if it is too long to print.
func (t *texts) excerpt(at model.Position) string {
	const longest = 300
	if line := strings.TrimSpace(t.of(at.File).Line(at.Line - 1)); len(line) <= longest && at.Line > 0 {
		return line
	}
	return ""
}

// col returns the character of its line at which a finding's culprit stands, or else a marker starts, or else 0.
func (t *texts) col(f model.Finding) int {
	line := t.of(f.File).Line(f.Line - 1)
	start := strings.LastIndex(line, f.Culprit)
	if start < 0 || f.Culprit == "" {
		start = strings.Index(line, "+kubebuilder:")
	}
	if start < 0 {
		return 0
	}
	return 1 + utf8.RuneCountInString(line[:start])
}
