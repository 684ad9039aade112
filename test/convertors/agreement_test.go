package convertors

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// recorder is a colvettest.TB with no subtests.
type recorder struct{ logs, failures string }

func (r *recorder) Helper()                           {}
func (r *recorder) Logf(format string, args ...any)   { r.logs += fmt.Sprintf(format, args...) + "\n" }
func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }
func (r *recorder) Fatalf(format string, args ...any) { r.Errorf("fatal: "+format, args...) }

// about returns the first line of each failing finding on a group's widgets.
func (r *recorder) about(group string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(r.failures)), func(line string) bool {
		return !strings.Contains(line, ": "+resourceOf(group).String()+"/")
	})
}

var stored = []string{"a", "b", "c", "d", "e"}

// worksWithKubectl is the truth: a list, a list in pages, one object and a watch each print what is stored.
func (s realServer) worksWithKubectl(t *testing.T, group string) bool {
	t.Helper()
	widgets := resourceOf(group).String()
	return slices.Equal(s.printed(t, widgets), stored) &&
		slices.Equal(s.printed(t, widgets, "--chunk-size=2"), stored) &&
		slices.Equal(s.printed(t, widgets, "c"), []string{"c"}) &&
		slices.Equal(s.watched(t, group, len(stored), "y", "z"), append(slices.Clone(stored), "y", "z"))
}

func TestCheckStorageAgreesWithAServer(t *testing.T) {
	t.Parallel()
	all := slices.Sorted(maps.Keys(shapes))
	var checked recorder
	var groups []any
	for _, group := range all {
		groups = append(groups, newGroup(t, "", group, shapes[group].convertor))
	}
	colvettest.CheckStorage(&checked, colvettest.Storage{Groups: groups, Options: &metav1.TableOptions{}, FailOn: "warning"})

	s := startServer(t, convertorsOf(all))
	for _, group := range all {
		t.Run(group, func(t *testing.T) {
			s.create(t, group, stored...)
			findings, fault := checked.about(group), shapes[group].fault

			assert.Equal(t, s.worksWithKubectl(t, group), len(findings) == 0, "kubectl and CheckStorage differ: %s", findings)
			if fault == "" {
				assert.Empty(t, findings)
			} else if assert.Len(t, findings, 1, checked.failures) {
				assert.Contains(t, findings[0], fault)
				assert.Contains(t, findings[0], "(broken-table)")
			}
		})
	}
}

func TestRunningServerIsPagedAndAskedByName(t *testing.T) {
	t.Parallel()
	want := map[string]string{
		"advised": "", "typeswitches": "", "earlyreturns": "",
		"nocontinue":    "the first page of a list: the table lacks the list's continue token",
		"noversion":     "the first page of a list: the table lacks the list's resource version",
		"onlylists":     "by name: unexpected *convertors.Widget",
		"ignoredobject": "by name: it gives 0 of 1 rows",
		"wrongtokens":   "the second page of a list: ",
	}
	convertors := convertorsOf(slices.Collect(maps.Keys(want)))
	convertors["wrongtokens"] = changed(func(t *metav1.Table) { t.Continue = strings.ToUpper(t.Continue) })
	s := startServer(t, convertors)
	for group := range want {
		s.create(t, group, stored...)
	}

	for name, opts := range map[string]colvettest.Options{"live": {Plane: "cluster"}, "handed over": {Etcd: s.etcd}} {
		t.Run(name, func(t *testing.T) {
			var checked recorder
			opts.Kubeconfig = s.kubeconfig
			colvettest.Check(&checked, opts)
			for group, fault := range want {
				broken := slices.DeleteFunc(checked.about(group), func(line string) bool { return !strings.Contains(line, "(broken-table)") })
				if fault == "" {
					assert.Empty(t, broken)
				} else if assert.Len(t, broken, 1, "%s: %s", group, checked.failures) {
					assert.Contains(t, broken[0], fault)
				}
			}
		})
	}
}
