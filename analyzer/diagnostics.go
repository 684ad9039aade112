package analyzer

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/sys/repo"
)

// sourceFiles holds the package's files by their real paths.
type sourceFiles map[string]*token.File

// diagnostic words a finding. One about a field in another package is put at the fallback.
func (s sourceFiles) diagnostic(f model.Finding, fallback token.Pos) analysis.Diagnostic {
	advice := strings.Join(strings.Fields(f.Fix), " ")
	d := analysis.Diagnostic{
		Pos: cmp.Or(s.pos(f.Position, f.Col), fallback), Category: f.Rule,
		Message: render.Safe(fmt.Sprintf("%s: %s (%s); fix: %s", f.Severity, f.Summary(), f.Rule, advice)),
	}
	for _, fix := range f.Fixes {
		// A linter's --fix takes every suggestion unasked, so only the safe ones are made.
		if edits, ok := s.textEdits(fix.Edits); ok && fix.Safe {
			d.SuggestedFixes = append(d.SuggestedFixes, analysis.SuggestedFix{Message: fix.Title, TextEdits: edits})
		}
	}
	return d
}

func failure(pos token.Pos, why string) analysis.Diagnostic {
	return analysis.Diagnostic{Pos: pos, Message: render.Safe("error: " + why)}
}

func (s sourceFiles) textEdits(edits []model.Edit) ([]analysis.TextEdit, bool) {
	var all []analysis.TextEdit
	for _, e := range edits {
		start := s.pos(e.Position, e.Column)
		if !start.IsValid() {
			return nil, false
		}
		all = append(all, analysis.TextEdit{Pos: start, End: start + token.Pos(len(e.Old)), NewText: []byte(e.New)})
	}
	return all, len(all) > 0
}

// pos returns the place of a line's character, counted from 1. It is not valid outside the package.
func (s sourceFiles) pos(at model.Position, character int) token.Pos {
	file := s[repo.RealPath(at.File)]
	text, err := os.ReadFile(at.File)
	if file == nil || err != nil {
		return token.NoPos
	}
	isWhatTheDriverRead := len(text) == file.Size()
	hasLine := at.Line >= 1 && at.Line <= file.LineCount()
	if !isWhatTheDriverRead || !hasLine {
		return token.NoPos
	}
	offset := file.Offset(file.LineStart(at.Line))
	for range character - 1 {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return file.Pos(offset)
}
