package colvettest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// These have the shapes of Kubernetes' types, which this module cannot import. test/convertors uses the real ones.
type (
	ObjectMeta struct{ Name string }
	bell       struct {
		ObjectMeta
		Timer  *timer
		Chimes []*timer
	}
	bellList struct{ Items []*bell }
	timer    struct {
		Seconds int32
		Next    *timer
	}
	tableRow struct {
		Cells  []any
		Object struct{ Object any }
	}
	bellTable struct {
		ColumnDefinitions []column
		Rows              []tableRow
	}
)

func (m *ObjectMeta) GetName() string     { return m.Name }
func (m *ObjectMeta) SetName(name string) { m.Name = name }
func (b *bell) DeepCopyObject() any       { return b }

// oneCell is a convertor with one column beside the name.
type oneCell func(*bell) any

func (oneCell) NewList() any { return &bellList{} }

func (cell oneCell) ConvertToTable(_ context.Context, object, _ any) (*bellTable, error) {
	list, isList := object.(*bellList)
	if !isList {
		list = &bellList{[]*bell{object.(*bell)}}
	}
	t := &bellTable{ColumnDefinitions: []column{{Name: "Name", Type: "string"}, {Name: "Timer", Type: "integer"}}}
	for _, b := range list.Items {
		if err, failed := cell(b).(error); failed {
			return nil, err
		}
		t.Rows = append(t.Rows, tableRow{[]any{b.Name, cell(b)}, struct{ Object any }{b}})
	}
	return t, nil
}

func TestCheckTable(t *testing.T) {
	for want, cell := range map[string]oneCell{
		"": func(*bell) any { return int32(1) },
		`it panics at colvettest/table_test.go:\d+: .*nil pointer.*\(broken-table\)`: func(b *bell) any { return int64(b.Timer.Seconds) },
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
		`it ends its goroutine.*\(broken-table\)`: func(*bell) any {
			runtime.Goexit()
			return nil
		},
		`\(empty-column\)`: func(*bell) any { return nil },
	} {
		var r recorder
		samples := []any{&bell{ObjectMeta: ObjectMeta{Name: "liberty"}}}
		CheckTable(&r, Table{Resource: "bells.example.com", Convertor: cell, Object: &bell{}, Samples: samples, FailOn: "warning"})
		got := strings.Join(r.failures, "")
		failsUnasked := want == "" && got != ""
		if failsUnasked || !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHangIsNotWaitedForTwice(t *testing.T) {
	defer func(limit time.Duration) { hangLimit = limit }(hangLimit)
	hangLimit = 10 * time.Millisecond
	never := make(chan any)
	defer close(never)
	var r recorder
	CheckTable(&r, Table{Resource: "bells.example.com", Convertor: oneCell(func(*bell) any { return <-never }), Object: &bell{}})
	if got := strings.Join(r.failures, ""); !strings.Contains(got, "it has not returned after 10ms (broken-table)") {
		t.Errorf("got %q, want one call that hangs", got)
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
		"Samples[0] is a <nil>":        {Resource: "bells", Convertor: oneCell(nil), Object: &bell{}, Samples: []any{nil}},
		"give a pointer such as":       {Resource: "bells", Convertor: oneCell(nil), Object: bell{}},
	} {
		var r recorder
		if CheckTable(&r, bad); len(r.failures) != 1 || !strings.Contains(r.failures[0], want) {
			t.Errorf("got %q, want %q", r.failures, want)
		}
	}
}
