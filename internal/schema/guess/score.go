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

func (s search) changesSection(c candidate) bool {
	old := s.broken.Keys
	isSection := func(key string) bool { return key == "spec" || key == "status" }
	return s.broken.Before == "" && isSection(old[0]) && c.keys[0] != old[0] && (len(old) < 2 || old[1] != c.keys[0])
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
		// What was asked for is not what happened. Only the very same name can bridge that.
		if !s.isSameName(c) && score < inOtherVersion || len(s.subject(c)) > 0 {
			return 0
		}
		score -= 40
	}
	if s.Written != nil && s.Written(c.keys) {
		score += leastLead
	}
	if described := stems(s.column.Description).Less(filler); len(described) > 1 &&
		len(described.Less(stems(c.node.Schema().Description))) == 0 {
		score += leastLead
	}
	// Each object on the way that neither the old path nor the header names makes it less likely.
	strangers := slices.DeleteFunc(slices.Clone(c.keys[:len(c.keys)-1]), func(key string) bool {
		return len(stems(key).Less(sections)) == 0 ||
			stems(key).Less(filler).Shares(stems(slices.Concat(s.broken.Keys, []string{s.column.Name})...))
	})
	hasMoved := s.isSameName(c) && len(stems(c.name())) > 1 && !s.changesSection(c)
	if len(strangers) > 1 && score < inOtherVersion && !hasMoved {
		return 0
	}
	return score - 7*len(strangers)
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
	old, name, header := stems(s.oldName()), stems(c.name()), stems(s.column.Name)
	says := func(a, b spell.Words) bool {
		return len(a.Less(filler)) > 0 && slices.Equal(a.Less(filler), b.Less(filler))
	}
	isBeside := slices.Equal(c.keys[:len(c.keys)-1], s.broken.Keys[:len(s.broken.Keys)-1])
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
	case spell.Letters(c.name()) == spell.Letters(s.column.Name) && (isBeside || len(name) > 1 || len(s.subject(c)) == 0):
		return sameHeader
	case len(s.subject(c)) > 0:
		return 0
	case s.wasSplit(c):
		return sameHeader
	case says(name, old):
		return sameMeaning - scoreIf(!isBeside, 10)
	case len(old.Less(filler)) > 0 && len(old.Less(name)) == 0 && len(name) <= len(old)+2:
		return scoreIf(isBeside || stems(c.keys[:len(c.keys)-1]...).Shares(old), longerName)
	case isBeside && old.Ends("statu stat phas") && name.Is("statu stat phas") && header.Is("statu stat phas"):
		return relatedName
	}
	return 0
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
	old, name := stems(s.oldName()), stems(c.name())
	return len(old) > 1 && len(name.Less(old)) == 0 && len(old.Less(stems(c.keys[len(holders):]...))) == 0
}
