//go:build soak

package test

import (
	"math/rand/v2"
	"testing"
)

func TestSoakDrawnOperators(t *testing.T) {
	testDrawnOperators(t, drawingSeed(t, rand.Uint64()), 300)
}

func TestSoakDrawnDisguises(t *testing.T) {
	testDrawnDisguises(t, drawingSeed(t, rand.Uint64()), 25)
}

func TestSoakDrawnAPIs(t *testing.T) {
	testDrawnAPIs(t, drawingSeed(t, rand.Uint64()), 500)
}
