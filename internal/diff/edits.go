package diff

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// edits are the lines that a change touched. They only choose where to point, and decide nothing.
type edits struct {
	base *base
	// changed reads the Go and YAML files of both sides, so it is called only once a write is lost.
	changed func() []changedFile
}

// changedFile is named as in the head. before is empty for a new file.
type changedFile struct{ path, before, after string }

// hunk is a run of touched lines. first is its first line in the base, and at where it stands in the head.
type hunk struct {
	first   int
	removed string
	at      model.Position
}

// cause is the line to point at. removedWrite is the code of the write, if that line took it out.
type cause struct {
	at           model.Position
	removedWrite string
}

// editsSince returns nil for a base that is no copy of the project.
func editsSince(ctx context.Context, b *base) *edits {
	if b.isInput {
		return nil
	}
	return &edits{base: b, changed: sync.OnceValue(func() []changedFile { return b.changedFiles(ctx) })}
}

func (b *base) changedFiles(ctx context.Context) []changedFile {
	var all []changedFile
	for _, f := range new(listing.Lister).Own(ctx, b.from).Files {
		// Not all of the base's manifests are checked out, so one that it lacks need not be new.
		isManifest := yamlfile.HasExtension(f.Name()) && repo.Exists(b.counterpart(f.Path))
		if !isManifest && !gotypes.IsSource(f.Name()) {
			continue
		}
		before, _ := textOf(b.counterpart(f.Path))
		if after, inHead := textOf(f.Path); inHead && after != before {
			all = append(all, changedFile{path: repo.Relative(".", f.Path), before: before, after: after})
		}
	}
	return all
}

func textOf(path string) (text string, exists bool) {
	content, err := os.ReadFile(path)
	return string(content), err == nil
}

// causeOfLoss returns the hunk that removed a write of the base. If the write is still there, or its file is gone, it points
// at the likeliest other: one that names its function, or else the field, or else the status.
func (e *edits) causeOfLoss(write model.Position, field string) cause {
	source, _ := textOf(e.base.counterpart(write.File))
	lines := strings.Split(source, "\n")
	if write.Line < 1 || write.Line > len(lines) {
		return cause{at: write}
	}
	function, header := functionAt(source, write.Line)
	home, hasHome := e.homeOf(write.File, header)
	hunks := hunksOf(changedFile{path: home.path, before: source, after: home.after})
	i := slices.IndexFunc(hunks, func(h hunk) bool { return h.removes(write.Line) })
	var found cause
	if i >= 0 {
		found.removedWrite = strings.TrimSpace(lines[write.Line-1])
	}
	if i >= 0 && hasHome {
		found.at = hunks[i].at
	} else {
		found.at = e.likeliest(write, function, field, "status")
	}
	return found
}

// homeOf returns the file of the head that has a function's header: the same as before, or the one that it moved to.
func (e *edits) homeOf(path, header string) (_ changedFile, exists bool) {
	text, exists := textOf(path)
	if strings.Contains(text, header) && exists {
		return changedFile{path: path, after: text}, true
	}
	for _, f := range e.changed() {
		if strings.Contains(f.after, header) && !strings.Contains(f.before, header) {
			return f, true
		}
	}
	return changedFile{path: path, after: text}, exists
}

// likeliest returns a hunk with the earliest of the words, in Go before YAML. With no hunk at all, it returns the write.
func (e *edits) likeliest(write model.Position, words ...string) model.Position {
	var inGo, inYAML []hunk
	for _, f := range e.changed() {
		if filepath.Ext(f.path) == ".go" {
			inGo = append(inGo, hunksOf(f)...)
		} else {
			inYAML = append(inYAML, hunksOf(f)...)
		}
	}
	all := slices.Concat(inGo, inYAML)
	for _, word := range slices.DeleteFunc(words, func(word string) bool { return word == "" }) {
		takesOut := func(h hunk) bool { return mentions(h.removed, word) }
		if i := slices.IndexFunc(all, takesOut); i >= 0 {
			return all[i].at
		}
	}
	if i := slices.IndexFunc(all, func(h hunk) bool { return h.at.File == write.File }); i >= 0 {
		return all[i].at
	}
	if len(all) > 0 {
		return all[0].at
	}
	return write
}

func mentions(text, word string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(word))
}

// functionAt returns the name and the first line of the function that holds a line, if one does.
func functionAt(source string, line int) (name, header string) {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", ""
	}
	for _, declaration := range parsed.Decls {
		start, end := files.Position(declaration.Pos()), files.Position(declaration.End())
		if f, isFunction := declaration.(*ast.FuncDecl); isFunction && start.Line <= line && line <= end.Line {
			header, _, _ = strings.Cut(source[start.Offset:], "\n")
			return f.Name.Name, header
		}
	}
	return "", ""
}

// hunksOf places lines that were only removed at the line which now follows them.
func hunksOf(f changedFile) []hunk {
	var hunks []hunk
	grown, last := 0, max(1, strings.Count(f.after, "\n"))
	edits := udiff.Lines(f.before, f.after)
	for i, edit := range edits {
		limit := len(f.before)
		if i+1 < len(edits) {
			limit = edits[i+1].Start
		}
		edit = slidDown(f.before[:limit], edit)
		h := hunk{first: 1 + strings.Count(f.before[:edit.Start], "\n"), removed: f.before[edit.Start:edit.End]}
		h.at = model.Position{File: f.path, Line: min(h.first+grown, last)}
		grown += strings.Count(edit.New, "\n") - strings.Count(h.removed, "\n")
		hunks = append(hunks, h)
	}
	return hunks
}

// slidDown chooses the last of the deletions that have the same result, as git does. Blocks of Go often end alike.
func slidDown(text string, edit udiff.Edit) udiff.Edit {
	for edit.New == "" {
		line, _, isWhole := strings.Cut(text[edit.Start:edit.End], "\n")
		if !isWhole || !strings.HasPrefix(text[edit.End:], line+"\n") {
			break
		}
		edit.Start += len(line) + 1
		edit.End += len(line) + 1
	}
	return edit
}

func (h hunk) removes(line int) bool {
	return h.first <= line && line < h.first+strings.Count(h.removed, "\n")
}
