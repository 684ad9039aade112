package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

var (
	dataEscaper     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes workflow commands, which GitHub Actions turns into annotations.
func github(w io.Writer, r *model.Report, opts Options) error {
	var b strings.Builder
	for _, f := range r.Findings {
		if !f.Excepted {
			b.WriteString(opts.annotation(f))
		}
	}
	for _, s := range r.Skipped {
		level := "notice"
		if s.Failing {
			level = "error"
		}
		fmt.Fprintf(&b, "::%s title=colvet %s::%s\n", level, s.Label(), dataEscaper.Replace(render.SafeLines(s.Sentence())))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (o Options) annotation(f model.Finding) string {
	return o.Annotation(string(f.Severity), f.Rule, f.Position, f.Col, f.Summary()+"\n"+details(f))
}

// Annotation returns one workflow command. col is the character in the line, or 0.
func (o Options) Annotation(level, title string, at model.Position, col int, text string) string {
	properties := ""
	if path, ok := o.repoPath(at.File); ok {
		properties = "file=" + propertyEscaper.Replace(render.SafeLines(path)) + ","
		if at.Line > 0 {
			properties += fmt.Sprintf("line=%d,", at.Line)
		}
		if col > 0 && strings.HasSuffix(at.File, ".go") {
			properties += fmt.Sprintf("col=%d,", col)
		}
	}
	return fmt.Sprintf("::%s %stitle=colvet %s::%s\n", level, properties, propertyEscaper.Replace(render.SafeLines(title)), dataEscaper.Replace(render.SafeLines(text)))
}
