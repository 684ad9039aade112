package edit

import (
	"bytes"
	"go/format"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// MarkerEdit gives one type in a Go file other marker comments.
type MarkerEdit struct {
	// File is as it was read.
	File *yamlfile.File
	// Old are the lines of the markers that there are, counted from 1. Those that New does not keep are removed.
	Old []int
	New []MarkerLine
	// FirstLine is where a marker goes if none is kept.
	FirstLine int
	// Check reports whether a generator would read the new file as it is meant. It may be nil.
	Check func(text []byte) bool
}

// MarkerLine is a marker in the place of the one on a line, or a new one if Line is 0.
type MarkerLine struct {
	Line int
	// Text returns the comment, given the one that it replaces or "".
	Text func(old string) string
}

// Markers returns the change that makes edits to one Go file. A file that was formatted stays so.
func Markers(edits []MarkerEdit) Change {
	path := edits[0].File.Name
	return Change{
		Path: path,
		Rewrite: func(old *yamlfile.File) ([]byte, error) {
			if !bytes.Equal(old.Text, edits[0].File.Text) {
				return nil, changedMeanwhile(path)
			}
			text := NewText(old)
			for _, e := range edits {
				e.Splice(text)
			}
			if formatted, err := format.Source(old.Text); err == nil && bytes.Equal(formatted, old.Text) {
				return format.Source(text.Bytes())
			}
			return text.Bytes(), nil
		},
		Verify: func(old, now *yamlfile.File) error {
			misreads := func(e MarkerEdit) bool { return e.Check != nil && !e.Check(now.Text) }
			if !slices.Equal(codeOf(old.Text), codeOf(now.Text)) || slices.ContainsFunc(edits, misreads) {
				return model.Inputf("%s: cannot edit the markers so that controller-gen reads them as meant; edit it by hand", path)
			}
			return nil
		},
	}
}

// codeOf returns the tokens of a Go file, less its comments.
func codeOf(text []byte) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	var tokens []string
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, kind.String()+literal)
	}
}

// Splice makes the edit in the text of its file.
func (e MarkerEdit) Splice(text *Text) {
	next := e.FirstLine - 1
	if i := slices.IndexFunc(e.New, func(m MarkerLine) bool { return m.Line > 0 }); i >= 0 {
		next = e.New[i].Line - 1
	}
	indent := marginOf(text.Line(next))
	for _, m := range e.New {
		if m.Line == 0 {
			text.ReplaceLines(next, next, indent+m.Text("")+"\n")
			continue
		}
		line := text.Line(m.Line - 1)
		if old := strings.TrimSpace(line); m.Text(old) != old {
			text.ReplaceLines(m.Line-1, m.Line, strings.Replace(line, old, m.Text(old), 1))
		}
		next = m.Line
	}
	for _, line := range e.Old {
		if !slices.ContainsFunc(e.New, func(m MarkerLine) bool { return m.Line == line }) {
			text.ReplaceLines(line-1, line, "")
		}
	}
}
