package model

// Who is the one that fills a column.
type Who string

// The answers.
const (
	// ByServer is for metadata and defaults, and for tables that code makes.
	ByServer Who = "server"
	// ByUser is whoever writes the object.
	ByUser       Who = "user"
	ByController Who = "controller"
	ByNobody     Who = "nobody"
	ByUnknown    Who = "unknown"
)

// FilledBy says who fills a column, with the evidence.
type FilledBy struct {
	Who Who `json:"who"`
	// File and Line are where the controller's source shows the write.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Reason says why that is not known, or why nobody does.
	Reason string `json:"reason,omitempty"`
	// Seen says whether an object that colvet did not seed had a value there. It is nil if there was none to look at.
	Seen *bool `json:"seen,omitempty"`
	// SeenIn is the UID of a custom resource that had one.
	SeenIn string `json:"seenIn,omitempty"`
}

// IsProved reports whether somebody is known to fill the column.
func (f FilledBy) IsProved() bool {
	return f.Who == ByServer || f.Who == ByUser || f.Who == ByController
}

// WasSeen reports whether a real object had a value in the column.
func (f FilledBy) WasSeen() bool { return f.Seen != nil && *f.Seen }

// String words the answer to follow "is" or "was", as in "filled by the user".
func (f FilledBy) String() string {
	text := "filled by the " + string(f.Who)
	switch f.Who {
	case ByNobody:
		text = "never filled"
	case ByUnknown:
		text = "not known to be filled"
	}
	if f.File != "" {
		text += ", at " + Position{f.File, f.Line}.Where()
	}
	if f.Reason != "" {
		text += ": " + f.Reason
	}
	switch {
	case f.Seen == nil:
		return text
	case *f.Seen:
		return text + "; seen in a real object"
	}
	return text + "; blank in every real object"
}
