package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

const unwrittenFieldID = "unwritten-field"

var unwrittenField = &Rule{
	ID:      unwrittenFieldID,
	Level:   model.Warning,
	Summary: "The column reads a status field that the project's controller never writes.",
	Why: "The schema allows the path, so nothing else complains, and the cell stays blank or zero for ever. " +
		"It is reported only if the kind's controller is in the repository, " +
		"and nothing in the repository could write this one in a way that colvet does not follow.",
	Bad:   withController(phaseColumn, `w.Status.Message = "Running"`),
	Good:  withController(phaseColumn, `w.Status.Phase = "Running"`),
	needs: aController,
	checkColumn: func(p *pass, c column) {
		if c.whyBlank() != filler.Unwritten {
			return
		}
		field := c.subject.Controller.Writes(c.Path.Targets[0].FieldNames())
		d := diagnostic{
			at:      c.atPath(),
			message: "the controller never writes " + field.GoName,
			effect:  "the cell is always blank or zero",
		}
		if path := nearestWritten(c, field); path != "" {
			d.advice = guessed(path) + "; if not, have the controller write it"
			d.fix = setPath(c, unsafe, path)
		} else {
			d.advice = "have the controller write it, or remove the column"
			d.fix = removeColumn(c, p.Settings)
		}
		if len(field.Siblings) > 0 {
			d.advice += "\nit does write " + usesAt(field.Siblings)
		}
		p.report(d)
	},
}

// nearestWritten returns the path of a written field beside the column's that has its name or its header, or "".
func nearestWritten(c column, field controller.Field) string {
	keys, isPlain := c.Path.Prefix()
	if !isPlain || field.Depth != len(keys)-1 {
		return ""
	}
	header := spell.WordsOf(c.Name).Stems()
	name := spell.WordsOf(keys[field.Depth])
	var paths []string
	for _, sibling := range controller.NamesOf(field.Siblings) {
		words := spell.WordsOf(sibling)
		path := colpath.Spell(append(keys[:field.Depth:field.Depth], sibling)...)
		hasItsName := len(name.Stems().Less(words.Stems())) == 0 && !spell.Opposed(words, name)
		isAlike := hasItsName || slices.Equal(words.Stems(), header)
		if isAlike && !c.subject.hasColumnAt(path) {
			paths = append(paths, path)
		}
	}
	if len(paths) != 1 {
		return ""
	}
	return paths[0]
}
