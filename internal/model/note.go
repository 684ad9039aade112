package model

import "slices"

// Note says what a run left out or could not exercise.
type Note struct {
	Text string
	// IsVerbose is set if there is nothing to do about it.
	IsVerbose bool
}

// Advice is a note that says what to do. It is always printed.
func Advice(text string) Note { return Note{Text: text} }

// Detail is a note that is printed only with -v.
func Detail(text string) Note { return Note{Text: text, IsVerbose: true} }

// AddNotes puts notes in the report.
func (r *Report) AddNotes(notes ...Note) {
	for _, note := range notes {
		r.Notes = append(r.Notes, note.Text)
		if note.IsVerbose {
			r.VerboseNotes = append(r.VerboseNotes, note.Text)
		}
	}
}

// NotesToShow returns the notes that a person is to read.
func (r *Report) NotesToShow(verbose bool) []string {
	if verbose {
		return r.Notes
	}
	return slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return slices.Contains(r.VerboseNotes, note) })
}
