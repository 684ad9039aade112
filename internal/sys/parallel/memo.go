package parallel

import "sync"

// Memo computes each key's value once, however many goroutines ask for it. The zero value is ready to use.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns the key's value, computing it if this is the first call.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	once, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return once.(func() V)()
}
