package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// DefaultColumnsID is the rule that finds a table with nothing but the default columns.
const DefaultColumnsID = "default-columns"

var defaultColumns = &Rule{
	ID:      DefaultColumnsID,
	Level:   model.Error,
	Summary: "Plain `kubectl get` shows nothing but name, namespace and creation time.",
	Why: "A user who lists the resource learns nothing about it, and must read each object's YAML to find the one that is failing. " +
		"Declaring Age alone, or only wide columns, changes nothing. If no field is worth a column, say so in an exception. " +
		"A deprecated version is not checked if the version that kubectl prefers has columns.",
	Bad:   Example{Columns: ageColumn},
	Good:  withAge(readyColumn),
	needs: aTableInUse,
	checkTable: func(p *pass, s *Subject) {
		if !s.ShowsOnlyDefaults() {
			return
		}
		var headers []string
		for _, c := range s.Table.Columns {
			if !c.Wide {
				headers = append(headers, strings.ToUpper(c.Name))
			}
		}
		d := diagnostic{
			at:      s.atTable(),
			message: "kubectl get shows only " + strings.Join(headers, " and "),
			effect:  "only names and ages, so they must read each object's YAML",
		}
		switch {
		case s.Version == nil:
			d.advice = "give the resource a table convertor with more columns, such as:\n" + sampleConvertor + p.exceptingByCode(s)
		case s.Version.Misplaced != nil:
			d.at = s.at("", s.Version.Misplaced.Pos)
			d.message += fmt.Sprintf(": %s is under %s, where it is ignored", crd.ColumnsKey, s.Version.Misplaced.Under)
			d.advice = "move it to spec." + crd.ColumnsKey
		default:
			d = withSuggestion(d, s, s.Suggest(p.Settings))
		}
		p.report(d)
	},
}

// exceptingByCode gives many findings in source one and the same advice, so that reports print the convertor once.
func (p *pass) exceptingByCode(s *Subject) string {
	isAnother := func(other *Subject) bool { return other != s && other.IsOnlyInSource && !other.Table.Unread }
	if s.IsOnlyInSource && slices.ContainsFunc(p.Subjects, isAnother) {
		return "or add this exception, with the resource for NAME:\n" + exceptCommand("NAME")
	}
	entry := exception.Entry{Resource: s.Table.Resource, Rule: DefaultColumnsID, Reason: nothingSumsItUp}
	return "or add this exception, in a file under " + config.ExceptionsDir + ":\n" + entry.Document()
}

// ShowsOnlyDefaults reports whether plain output has no column of substance. A CRD is judged on what it
// declares, so that a column lost to a broken path is reported once, as that.
func (s *Subject) ShowsOnlyDefaults() bool {
	if s.Version != nil {
		return !s.Version.HasSubstance()
	}
	return len(s.Table.Columns) > 0 && !slices.ContainsFunc(s.Table.Columns, func(c model.Column) bool {
		return !c.Wide && !spell.WordsOf(c.Name).Is("name namespace age created createdat creationtime creationtimestamp")
	})
}

// withSuggestion completes a diagnostic with the columns to add, or with what to do if there are none.
func withSuggestion(d diagnostic, s *Subject, columns []suggest.Column) diagnostic {
	if len(columns) == 0 {
		d.advice = s.WithoutSuggestion()
		if i := s.firstWideColumn(); i >= 0 {
			d.fix = clearPriority(s.column(i))
		} else {
			d.data.NothingToShow = true
		}
		return d
	}
	sure := sureOf(columns)
	switch {
	case len(sure) == 0:
		d.advice = "add the columns below, or if none is worth showing, run:\n" + exceptCommand(s.Table.Resource) + "\n"
	case len(sure) < len(columns):
		d.advice = "add the columns below\n"
	}
	// The text to paste comes last, so that nothing else is pasted with it.
	d.advice += doubtsOf(columns) + "add these columns " + s.pasteable(suggest.Specs(columns)...)
	if len(sure) > 0 && !s.hasUngeneratedMarkers() {
		d.fix = addColumns(s, sure)
	}
	return d
}

// hasUngeneratedMarkers holds where the author has chosen columns that never reached the CRD. No fix adds others then.
func (s *Subject) hasUngeneratedMarkers() bool {
	if s.Go == nil {
		return false
	}
	return len(s.Go.Lost) > 0 || len(s.Go.Markers) > len(s.declared())
}

func (s *Subject) firstWideColumn() int {
	return slices.IndexFunc(s.Version.Columns, func(c crd.Column) bool { return c.Wide() && c.Works() && !c.Path.IsCreationTime() })
}

// WithoutSuggestion says what to do about a CRD's default columns when there is none to propose.
func (s *Subject) WithoutSuggestion() string {
	if i := s.firstWideColumn(); i >= 0 {
		return fmt.Sprintf("remove priority from column %q, so that it shows without -o wide", s.Version.Columns[i].Name)
	}
	return "no field seems worth a column; if you agree, run:\n" + exceptCommand(s.Table.Resource)
}

// sampleConvertor calls the helpers in k8s.io/apimachinery/pkg/api/meta and meta/table. test/convertors serves it.
const sampleConvertor = `func (convertor) ConvertToTable(_ context.Context, obj, _ runtime.Object) (*metav1.Table, error) {
  rows, err := table.MetaToTableRow(obj, func(o runtime.Object, _ metav1.Object, name, age string) ([]any, error) {
    return []any{name, o.(*Widget).Status.Phase, age}, nil
  })
  out := &metav1.Table{Rows: rows, ColumnDefinitions: []metav1.TableColumnDefinition{
    {Name: "Name", Type: "string", Format: "name"}, {Name: "Phase", Type: "string"}, {Name: "Age", Type: "string"},
  }}
  // Without these, kubectl get stops after one page, and --watch repeats every row.
  if list, err := meta.ListAccessor(obj); err == nil {
    out.Continue = list.GetContinue()
    out.RemainingItemCount = list.GetRemainingItemCount()
  }
  if versioned, err := meta.CommonAccessor(obj); err == nil {
    out.ResourceVersion = versioned.GetResourceVersion()
  }
  return out, err
}
`
