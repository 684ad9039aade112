package report

import (
	"io"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// commentLimit is the most characters that GitHub takes in a comment. Bytes are counted, which are never fewer.
const commentLimit = 65536

// Comment builds Markdown that fits a comment. What is added first is kept, and its end says what was cut.
type Comment struct {
	text strings.Builder
	cut  []string
}

// closingRoom is kept for the ends of sections, the line on what was cut, and a marker that a workflow may add.
const closingRoom = 1000

func (c *Comment) fits(text string) bool { return c.text.Len()+len(text) <= commentLimit-closingRoom }

// Open starts the comment with text that is short.
func (c *Comment) Open(text string) { c.text.WriteString(text) }

// Section adds a heading and as many of its items as fit. noun names one of them.
func (c *Comment) Section(heading, noun string, items []string) bool {
	added := 0
	for _, item := range items {
		if added == 0 {
			item = heading + item
		}
		if !c.fits(item) {
			c.cut = append(c.cut, model.Count(len(items)-added, noun))
			break
		}
		c.text.WriteString(item)
		added++
	}
	return added > 0
}

// Folded is Section for one that starts closed.
func (c *Comment) Folded(title, noun string, items []string) {
	if c.Section("\n<details><summary>"+title+"</summary>\n\n", noun, items) {
		c.text.WriteString("\n</details>\n")
	}
}

// WriteTo writes the comment.
func (c *Comment) WriteTo(w io.Writer) (int64, error) {
	text := c.text.String()
	if len(c.cut) > 0 {
		text += "\n**Cut to fit a comment:** " + strings.Join(c.cut, ", ") + ". The text and JSON reports have everything.\n"
	}
	n, err := io.WriteString(w, text)
	return int64(n), err
}
