package model

import "strings"

// SkipKind says what a skip's Resource names.
type SkipKind string

// The kinds of skip.
const (
	SkippedResource SkipKind = "resource"
	SkippedGroup    SkipKind = "group"
	SkippedInput    SkipKind = "input"
)

// Cause is why something got no verdict, for programs to tell skips apart.
type Cause string

// The causes of a skip.
const (
	// Unreadable is an input that could not be opened or rendered.
	Unreadable Cause = "unreadable"
	// SwitchedOff is a CRD that a chart's values leave out.
	SwitchedOff Cause = "switched-off"
	// Refused is bad input. The run ends with an input error once the rest is judged.
	Refused Cause = "refused"
	// TooLarge is an input past a stated limit, without which the run can go on.
	TooLarge Cause = "too-large"
	// ServedByCode is an apiserver of the project's, whose tables only a test can make.
	ServedByCode Cause = "served-by-code"
	NotServed    Cause = "not-served"
	Forbidden    Cause = "forbidden"
	Unreachable  Cause = "unreachable"
)

// Skip is a resource, an API group or an input that got no verdict.
type Skip struct {
	Resource string `json:"resource"`
	Version  string `json:"version"`
	Reason   string `json:"reason"`
	// Failing is set on a refusal, on the skip of a run that read no table, and on every skip when the run was told to fail on them.
	Failing bool     `json:"failing"`
	Kind    SkipKind `json:"kind"`
	Cause   Cause    `json:"cause"`
	// Required is set where a resource of the project's own got no verdict. That ends the run as a refusal does.
	Required bool `json:"required,omitempty"`
}

// Subject names what was skipped.
func (s Skip) Subject() string { return Subject(s.Resource, s.Version) }

// Label is the word that reports put before the skip.
func (s Skip) Label() string {
	switch {
	case s.Cause == Refused:
		return "refused"
	case s.Required:
		return "not checked"
	}
	return "skipped"
}

// Covers reports whether the skip is of the resource, or of its API group.
func (s Skip) Covers(resource string) bool {
	_, group, _ := strings.Cut(resource, ".")
	switch s.Kind {
	case SkippedResource:
		return s.Resource == resource
	case SkippedGroup:
		return s.Resource == group
	}
	return false
}

// InputSkip words an error about a path as a skip.
func InputSkip(path string, cause Cause, err error) Skip {
	skip := Skip{Kind: SkippedInput, Cause: cause, Resource: path, Reason: err.Error()}
	if cause != Refused {
		skip.Reason = strings.TrimPrefix(skip.Reason, path+": ")
	}
	return skip
}

// Refusal returns one input error that lists the skips which end the run, or nil if there is none.
func Refusal(skips []Skip) error {
	var reasons []string
	title := "were refused"
	wayOut := ""
	for _, s := range skips {
		if s.EndsRun() {
			reasons = append(reasons, s.Sentence())
		}
		if s.Required {
			title = "could not be checked"
			wayOut = "\nTo leave a resource out, give --ignore-resource, or list its file under excludes in the config."
		}
	}
	switch len(reasons) {
	case 0:
		return nil
	case 1:
		return Inputf("%s%s", reasons[0], wayOut)
	}
	return Inputf("%d inputs %s:\n  %s%s", len(reasons), title, strings.Join(reasons, "\n  "), wayOut)
}

// Sentence is the skip on one line. A refusal's reason starts with its place, and an input's may.
func (s Skip) Sentence() string {
	namesItsFile := s.Kind == SkippedInput && strings.HasPrefix(s.Reason, s.Resource+":")
	if s.Cause == Refused || namesItsFile {
		return s.Reason
	}
	return s.Subject() + ": " + s.Reason
}

// EndsRun reports whether the run ends with an input error once the rest is judged.
func (s Skip) EndsRun() bool { return s.Cause == Refused || s.Required }
