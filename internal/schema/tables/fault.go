package tables

// Fault is one call on which a convertor gave no table, or one that kubectl cannot use.
type Fault struct {
	Cause Cause
	// On is what the convertor was given, such as "a list", and Text what it did.
	On, Text string
}

// Cause is a way for a convertor to break a table. colvettest sends these names.
type Cause string

// The causes of a fault.
const (
	FailsWithError Cause = "error"
	Panics         Cause = "panic"
	// NeedsOptions is a panic on every object in a test that gave no options.
	NeedsOptions         Cause = "no-options"
	Hangs                Cause = "hang"
	HasNoJSON            Cause = "no-json"
	LosesRow             Cause = "lost-row"
	LosesObject          Cause = "lost-object"
	LosesColumns         Cause = "lost-columns"
	MiscountsCells       Cause = "cell-count"
	LosesContinue        Cause = "lost-continue"
	LosesResourceVersion Cause = "lost-resource-version"
	// FailsRequest is any failure of one request to a running server, which does not tell a panic from a hang.
	FailsRequest Cause = "request"
)
