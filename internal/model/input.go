package model

// Outcome is what became of a file or a document that may declare a resource.
type Outcome string

// The outcomes. Each document has exactly one.
const (
	OutcomeJudged Outcome = "judged"
	// OutcomeCopy is equal to one that was judged.
	OutcomeCopy Outcome = "copy"
	// OutcomePatch changes one that was judged.
	OutcomePatch Outcome = "patch"
	// OutcomeLeftOut was excluded by the user, or is not the project's own.
	OutcomeLeftOut Outcome = "left-out"
	OutcomeSkipped Outcome = "skipped"
	OutcomeRefused Outcome = "refused"
)

// Input is one line of a run's inventory.
type Input struct {
	Position
	Outcome Outcome `json:"outcome"`
	// Resource is empty if it is not known which resource the input declares.
	Resource string `json:"resource,omitempty"`
	Reason   string `json:"reason,omitempty"`
}
