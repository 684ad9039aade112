package detect

import (
	"bytes"
	"regexp"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

var (
	// silentAction prints nothing of its own, and quotedAction only the text that it quotes.
	silentAction = regexp.MustCompile(`^\{\{-?\s*(if\b|else\b|end\b|with\b|/\*|\$\w+ *:?=)`)
	quotedAction = regexp.MustCompile("^\\{\\{-?\\s*(\"[^\"]*\"|`[^`]*`)\\s*-?\\}\\}$")
)

// HasLiteralTables reports whether a template's actions leave its names, versions, schemas and columns as they are written.
// They may switch a whole document, and fill in its metadata and its conversion.
func HasLiteralTables(file *yamlfile.File) bool {
	var at place
	// isInBranch is set from an action such as {{ if }} on a line of its own, up to the next line with content.
	isInBranch := false
	offset := 0
	actions := file.ActionSpans()
	for line := range bytes.Lines(file.Literal().Text) {
		offset += len(line)
		hasContent := at.advance(line)
		startsBranch := hasContent && isInBranch
		if startsBranch && at.isInTable() && !at.isAtKey {
			return false
		}
		isInBranch = isInBranch && !hasContent
		for ; len(actions) > 0 && actions[0][0] < offset; actions = actions[1:] {
			switch action := file.Text[actions[0][0]:actions[0][1]]; {
			case quotedAction.Match(action):
			case silentAction.Match(action) && !hasContent:
				isInBranch = true
			case at.isInTable():
				return false
			}
		}
	}
	return true
}

// place is where a line stands in the first two levels of a document.
type place struct {
	section, key []byte
	keyIndent    int
	isAtKey      bool
}

func (p *place) isInTable() bool { return string(p.section) == "spec" && string(p.key) != "conversion" }

// advance returns false for a blank line or a comment.
func (p *place) advance(line []byte) bool {
	content := bytes.TrimSpace(line)
	if len(content) == 0 || content[0] == '#' {
		return false
	}
	name, _, _ := bytes.Cut(content, []byte(":"))
	indent := len(line) - len(bytes.TrimLeft(line, " "))
	isItem := content[0] == '-'
	isAtSecondLevel := p.keyIndent == 0 || indent <= p.keyIndent
	switch {
	case indent == 0:
		*p = place{section: name, isAtKey: true}
	case isAtSecondLevel && !isItem:
		*p = place{section: p.section, key: name, keyIndent: indent, isAtKey: true}
	default:
		p.isAtKey = false
	}
	return true
}
