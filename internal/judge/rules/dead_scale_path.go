package rules

import (
	"strings"

	"k8s.io/utils/ptr"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/guess"
)

var deadScalePath = &Rule{
	ID:      "dead-scale-path",
	Level:   model.Warning,
	Summary: "A path of the `scale` subresource is not in the schema.",
	Why: "The server checks only how such a path starts. With a dead one `kubectl scale` changes nothing, the replica count reads 0, " +
		"or an autoscaler finds no pods.",
	Bad:   withScale(".status.replicas"),
	Good:  withScale(".status.readyReplicas"),
	needs: aCRD,
	checkTable: func(p *pass, s *Subject) {
		scale := s.Version.Scale
		if scale == nil {
			return
		}
		var dead, effects, advice []string
		for _, path := range []struct{ key, text, columnType, effect string }{
			{key: "specReplicasPath", text: scale.SpecReplicasPath, columnType: "integer", effect: "kubectl scale changes nothing"},
			{key: "statusReplicasPath", text: scale.StatusReplicasPath, columnType: "integer", effect: "the scale has 0 replicas"},
			{key: "labelSelectorPath", text: ptr.Deref(scale.LabelSelectorPath, ""), columnType: "string", effect: "an autoscaler finds no pods"},
		} {
			// The server splits these on dots, and does not read them as JSONPath.
			plain := colpath.Spell(strings.Split(strings.TrimPrefix(path.text, "."), ".")...)
			if path.text == "" || colpath.Follow(plain, s.Version.Root).Dead == "" {
				continue
			}
			dead = append(dead, path.key+" "+path.text)
			effects = append(effects, path.effect)
			meant := guess.Path(crd.Spec{Type: path.columnType, JSONPath: plain}, s.Version.Root, guess.Evidence{})
			if meant.Path != "" && meant.Caution == "" {
				advice = append(advice, "for "+path.key+", "+adviceFor(meant))
			}
		}
		if len(dead) == 0 {
			return
		}
		if len(advice) < len(dead) {
			advice = append(advice, "add the field to the schema, or name one that is there")
		}
		p.report(diagnostic{
			at:      s.atTable(),
			message: "the schema lacks the scale subresource's " + strings.Join(dead, " and "),
			effect:  strings.Join(effects, "; "),
			advice:  strings.Join(advice, "; "),
			data:    model.FindingData{ScalePaths: dead},
		})
	},
}

func withScale(statusPath string) Example {
	e := withAge(phaseColumn)
	e.Subresources = "scale: {specReplicasPath: .spec.replicas, statusReplicasPath: " + statusPath + "}\n"
	return e
}
