package model

import (
	"cmp"
	"encoding/json"
	"strings"
)

// List is a list that can be compared with ==. Finding holds its lists so, since programs compare findings
// and use them as keys. It encodes as a JSON array.
type List[T any] struct{ encoded string }

// ListOf returns a list of the items, which must be plain data.
func ListOf[T any](items ...T) List[T] {
	if len(items) == 0 {
		return List[T]{}
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(items)
	return List[T]{b.String()}
}

// All returns the items.
func (l List[T]) All() []T {
	var items []T
	_ = json.Unmarshal([]byte(cmp.Or(l.encoded, "[]")), &items)
	return items
}

// MarshalJSON writes the items as an array.
func (l List[T]) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(l.encoded, "[]")), nil }

// UnmarshalJSON reads an array.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	var items []T
	err := json.Unmarshal(data, &items)
	*l = ListOf(items...)
	return err
}
