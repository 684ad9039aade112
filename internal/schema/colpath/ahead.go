package colpath

import (
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// LiesAhead reports whether the field's name or its description says that it holds a time still to come.
func (t Target) LiesAhead() bool {
	names := t.FieldNames()
	if len(names) == 0 {
		return false
	}
	name := names[len(names)-1]
	if len(names) > 1 && spell.WordsOf(name).Is("time timestamp date at") {
		name = names[len(names)-2]
	}
	words := spell.WordsOf(name)
	if namesThePast(words) && !words.Has("next") {
		return false
	}
	// Later clauses tell of other times.
	if deadlineDescription.MatchString(firstClause.FindString(strings.ToLower(t.Schema().Description))) {
		return true
	}
	return namesTheFuture(words)
}

// namesThePast holds for lastSync and startedAt, but not for scheduledAt or lockedUntil.
func namesThePast(words spell.Words) bool {
	if words.Has("last previous prev creation start since") {
		return true
	}
	isDone := func(word string) bool {
		return strings.HasSuffix(word, "ed") && !spell.Words{word}.Has("scheduled planned expected estimated")
	}
	return slices.ContainsFunc(words, isDone) && !words.Ends("by until")
}

func namesTheFuture(words spell.Words) bool {
	isNotAfter := words.Has("not") && words.Has("after")
	isValidTo := words.Has("valid") && words.Has("to till through")
	return isNotAfter || isValidTo || words.Has("expires expire expiry expiration deadline next until due renewal upcoming")
}

var deadlineDescription = regexp.MustCompile(`\b(is|the) (the |a )?deadline\b|` +
	`\b(time|date|timestamp|when)\b[^.]*\b(will expire|expires|is due|will next)\b|\b(expiry|expiration) (time|date)`)

var firstClause = regexp.MustCompile(`^[^,.;]*`)
