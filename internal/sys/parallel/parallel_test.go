package parallel

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
)

func TestMapKeepsTheOrderWithAnyNumberOfWorkers(t *testing.T) {
	for _, workers := range []int{1, 3, 20} {
		squares, err := Map(t.Context(), workers, []int{1, 2, 3, 4, 5, 6, 7}, func(n int) (int, error) { return n * n, nil })
		require.NoError(t, err)
		assert.Equal(t, []int{1, 4, 9, 16, 25, 36, 49}, squares)
	}
}

func TestMapReturnsTheEarliestErrorThoughALaterOneComesFirst(t *testing.T) {
	earlier, later := errors.New("earlier"), errors.New("later")
	laterHasFailed := make(chan struct{})
	_, err := Map(t.Context(), 2, []error{earlier, later}, func(failure error) (bool, error) {
		if errors.Is(failure, later) {
			defer close(laterHasFailed)
		} else {
			<-laterHasFailed
		}
		return false, failure
	})
	assert.ErrorIs(t, err, earlier)
}

func TestMapStartsNothingAfterAnInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var started atomic.Int32
	_, err := Map(ctx, 1, make([]int, 10), func(int) (int, error) {
		started.Add(1)
		interrupt()
		return 0, nil
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.EqualValues(t, 1, started.Load())
}

func TestMapTurnsAPanicIntoAnError(t *testing.T) {
	_, err := Map(t.Context(), 2, []int{1}, func(int) (int, error) { panic("broken") })
	require.ErrorIs(t, err, model.ErrNoVerdict)
	assert.ErrorContains(t, err, "broken")
}
