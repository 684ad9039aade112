package model

// Fix is a fix that was proved in memory: it ends its finding and brings no new one.
type Fix struct {
	Title string `json:"title"`
	// Safe is set when the inputs prove that this is the one right answer. Any other fix wants a person's look.
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
}

// Edit replaces some text of a file. A fix's edits all count their places in the file as it was read.
type Edit struct {
	Position
	// Column is where Old starts in the line, in characters from 1. It is 1 unless the line is very long.
	Column int    `json:"column"`
	Old    string `json:"old"`
	New    string `json:"new"`
}
