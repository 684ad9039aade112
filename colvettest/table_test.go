package colvettest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// These have the shapes of Kubernetes' types, which this module cannot import.
type (
	ObjectMeta struct{ Name string }
	bell       struct {
		ObjectMeta
		Timer  *timer
		Chimes []*timer
	}
	timer struct {
		Seconds int32
		Next    *timer
	}
	column struct{ Name, Type string }
	row    struct{ Cells []any }
	table  struct {
		ColumnDefinitions []column
		Rows              []row
	}
)

// oneCell is a convertor with one column beside the name.
type oneCell func(*bell) any

func (cell oneCell) ConvertToTable(_ context.Context, object, _ any) (*table, error) {
	b := object.(*bell)
	if err, failed := cell(b).(error); failed {
		return nil, err
	}
	return &table{[]column{{"Name", "string"}, {"Timer", "integer"}}, []row{{[]any{b.Name, cell(b)}}}}, nil
}

func TestCheckTable(t *testing.T) {
	for want, cell := range map[string]oneCell{
		"": func(*bell) any { return int64(1) },
		`it panics at table_test.go:\d+: .*nil pointer.*\(broken-table\)`: func(b *bell) any { return int64(b.Timer.Seconds) },
		`an empty Timer: it panics.*\(broken-table\)`: func(b *bell) any {
			if b.Timer == nil || b.Timer.Seconds > 0 {
				return nil
			}
			return int64(b.Timer.Next.Seconds)
		},
		`Samples\[0\]: cracked \(broken-table\)`: func(b *bell) any {
			if b.Name == "liberty" {
				return errors.New("cracked")
			}
			return int64(1)
		},
		`int32, which is no JSON value \(mistyped-cell\)`: func(*bell) any { return int32(1) },
		`\(empty-column\)`: func(*bell) any { return nil },
	} {
		var r recorder
		samples := []any{&bell{ObjectMeta: ObjectMeta{Name: "liberty"}}}
		CheckTable(&r, Table{Resource: "bells.example.com", Convertor: cell, Object: &bell{}, Samples: samples, FailOn: "warning"})
		if got := strings.Join(r.failures, ""); !regexp.MustCompile(want).MatchString(got) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCheckTableTakesExceptions(t *testing.T) {
	file := filepath.Join(t.TempDir(), "bells.yaml")
	entry := "resource: bells.example.com\nexceptions: [{rule: broken-table, versions: [v1], reason: Every bell has a timer.}]\n"
	if err := os.WriteFile(file, []byte(entry), 0o600); err != nil {
		t.Fatal(err)
	}
	var r recorder
	convertor := oneCell(func(b *bell) any { return int64(b.Timer.Seconds) })
	CheckTable(&r, Table{Resource: "bells.example.com", Convertor: convertor, Object: &bell{}, Exceptions: []string{file}})
	if len(r.failures) > 0 {
		t.Errorf("got failures %q", r.failures)
	}
}

func TestCheckTableNamesWhatIsMissing(t *testing.T) {
	for want, bad := range map[string]Table{
		"the Resource is":              {Convertor: oneCell(nil), Object: &bell{}},
		"has no method ConvertToTable": {Resource: "bells", Object: &bell{}},
		"give a pointer such as":       {Resource: "bells", Convertor: oneCell(nil), Object: bell{}},
	} {
		var r recorder
		if CheckTable(&r, bad); len(r.failures) != 1 || !strings.Contains(r.failures[0], want) {
			t.Errorf("got %q, want %q", r.failures, want)
		}
	}
}
