package guess

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// What each kind of likeness is worth.
const (
	renamed        = 140
	inOtherVersion = 120
	sameName       = 100
	sameHeader     = 88
	sameMeaning    = 80
	longerName     = 68
	relatedName    = 58
)

// What is taken off for a field in another section, for each unrelated object on the way to it, and for a name that
// means the same but is not beside the old one.
const (
	otherSectionCost = 40
	strangerCost     = 7
	otherParentCost  = 10
)

var (
	// filler adds nothing to a name.
	filler = spell.WordsOf("ref reference name config spec status state phase count number num time timestamp at is").Stems()
	// commonNames mean something only with the object that holds them.
	commonNames = "name namespace status state phase type kind id ip address port count size enabled value reason message version ready"
	// sections say nothing of what a field is about.
	sections = spell.WordsOf("spec status atProvider forProvider").Stems()
)

func stems(names ...string) spell.Words { return spell.WordsOf(strings.Join(names, " ")).Stems() }

func (s search) oldName() string { return s.broken.Keys[len(s.broken.Keys)-1] }

// oldHolders are the words of the objects that held the field.
func (s search) oldHolders() spell.Words {
	return stems(s.broken.Keys[:len(s.broken.Keys)-1]...).Less(sections)
}

func (s search) isSameName(c candidate) bool {
	return spell.Letters(c.name()) == spell.Letters(s.oldName())
}

// changesSection holds if the path read the spec or the status, and the candidate is outside it.
func (s search) changesSection(c candidate) bool {
	old := s.broken.Keys
	readsSection := old[0] == "spec" || old[0] == "status"
	if s.broken.Before != "" || !readsSection {
		return false
	}
	// .spec.status.phase names the status too.
	namesItSecond := len(old) > 1 && old[1] == c.keys[0]
	return c.keys[0] != old[0] && !namesItSecond
}

func (s search) score(c candidate) int {
	score := s.likeness(c)
	if score == 0 {
		return 0
	}
	if score == renamed && !s.changesSection(c) {
		return score
	}
	if s.changesSection(c) {
		// The spec says what was asked for, and the status what happened. It takes the very same name, a rename or
		// another version to swap one for the other.
		isOnlySimilar := !s.isSameName(c) && score < inOtherVersion
		if isOnlySimilar || len(s.subject(c)) > 0 {
			return 0
		}
		score -= otherSectionCost
	}
	if s.Written != nil && s.Written(c.keys) {
		score += leastLead
	}
	if s.isDescribedAlike(c) {
		score += leastLead
	}
	// Each object on the way that neither the old path nor the header names makes it less likely.
	named := stems(slices.Concat(s.broken.Keys, []string{s.column.Name})...)
	strangers := slices.DeleteFunc(slices.Clone(c.keys[:len(c.keys)-1]), func(key string) bool {
		isSection := len(stems(key).Less(sections)) == 0
		return isSection || stems(key).Less(filler).Shares(named)
	})
	hasMoved := s.isSameName(c) && len(stems(c.name())) > 1 && !s.changesSection(c)
	if len(strangers) > 1 && score < inOtherVersion && !hasMoved {
		return 0
	}
	return score - strangerCost*len(strangers)
}

// isDescribedAlike holds if the column's description has several telling words, and the field's has them all.
func (s search) isDescribedAlike(c candidate) bool {
	described := stems(s.column.Description).Less(filler)
	return len(described) > 1 && len(described.Less(stems(c.node.Schema().Description))) == 0
}

// subject returns the words that the header has from the field's old holders, and that the candidate lacks.
// With any, the candidate is a like field of something else.
func (s search) subject(c candidate) spell.Words {
	holders := s.oldHolders().Less(filler)
	about := holders.Less(holders.Less(stems(s.column.Name)))
	// A common name says nothing without its parent.
	if spell.WordsOf(s.oldName()).Is(commonNames) && len(holders) > 0 {
		about = append(about, stems(s.broken.Keys[len(s.broken.Keys)-2]).Less(filler)...)
	}
	return about.Less(stems(c.keys...))
}

func (s search) likeness(c candidate) int {
	old := stems(s.oldName())
	name := stems(c.name())
	header := stems(s.column.Name)
	says := func(a, b spell.Words) bool {
		return len(a.Less(filler)) > 0 && slices.Equal(a.Less(filler), b.Less(filler))
	}
	isBeside := slices.Equal(c.keys[:len(c.keys)-1], s.broken.Keys[:len(s.broken.Keys)-1])
	isNamedAsHeader := spell.Letters(c.name()) == spell.Letters(s.column.Name)
	// One word, far from the old field, could be about anything.
	isSpecific := isBeside || len(name) > 1
	// These are the stems of status, state and phase.
	const stateWords = "statu stat phas"
	switch {
	case s.wasRenamedTo(c), s.isKeyOfGoName(c):
		return renamed
	case spell.Opposed(spell.WordsOf(s.oldName()+" "+s.column.Name), spell.WordsOf(c.name()+" "+s.column.Name)):
		return 0
	case slices.Contains(s.Elsewhere, s.broken.Before+c.path+s.broken.After):
		return inOtherVersion
	case s.isOfAnotherParent(c):
		return 0
	case c.isCondition:
		return scoreIf(says(name, header) || says(name, old), sameMeaning)
	case s.isSameName(c) && len(s.subject(c)) == 0:
		return sameName
	case isNamedAsHeader && isSpecific:
		return sameHeader
	case len(s.subject(c)) > 0:
		return 0
	case isNamedAsHeader, s.wasSplit(c):
		return sameHeader
	case says(name, old):
		return sameMeaning - scoreIf(!isBeside, otherParentCost)
	case lengthens(name, old):
		return scoreIf(isBeside || stems(c.keys[:len(c.keys)-1]...).Shares(old), longerName)
	case old.Ends(stateWords) && name.Is(stateWords) && header.Is(stateWords):
		return scoreIf(isBeside, relatedName)
	}
	return 0
}

// lengthens holds if the name is the old one with at most two more words, as readyReplicas is for replicas.
func lengthens(name, old spell.Words) bool {
	saysSomething := len(old.Less(filler)) > 0
	keepsAllWords := len(old.Less(name)) == 0
	return saysSomething && keepsAllWords && len(name) <= len(old)+2
}

func scoreIf(holds bool, score int) int {
	if holds {
		return score
	}
	return 0
}

// wasSplit holds where the words of the old name went to a new object and a field in it, as lastRunTime to lastRun.time.
func (s search) wasSplit(c candidate) bool {
	holders := s.broken.Keys[:len(s.broken.Keys)-1]
	if len(c.keys) != len(holders)+2 || !slices.Equal(c.keys[:len(holders)], holders) {
		return false
	}
	old := stems(s.oldName())
	name := stems(c.name())
	return len(old) > 1 && len(name.Less(old)) == 0 && len(old.Less(stems(c.keys[len(holders):]...))) == 0
}
