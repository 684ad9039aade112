package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/observe"
)

// failureHandler decides what a failed request for a table means: a broken table, a skip, or no verdict.
type failureHandler func(ctx context.Context, t target, version string, cause error) (Observation, error)

const probeTimeout = 5 * time.Second

// unavailable are the answers that say nothing of a table: no access, no such thing, busy or down.
var unavailable = []int32{
	http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusGone,
	http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
}

func statusCode(err error) int32 {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return status.ErrStatus.Code
	}
	return 0
}

func isUnavailable(err error) bool {
	// Codes past the standard ones come from a proxy in front of the server.
	isFromProxy := statusCode(err) > http.StatusNetworkAuthenticationRequired
	return slices.Contains(unavailable, statusCode(err)) || isFromProxy || strings.Contains(err.Error(), "etcdserver:")
}

func isUnanswered(err error) bool { return statusCode(err) == 0 && !errors.Is(err, observe.ErrNoTable) }

// probe returns an error if the server as a whole is in trouble, so that a failed table says nothing of that table.
func probe(ctx context.Context, subject string, cause error, checks ...func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	for _, check := range checks {
		if err := check(ctx); err != nil {
			return fmt.Errorf("the server failed while %s was read: %w", subject, errors.Join(cause, err))
		}
	}
	return nil
}

func (t target) brokenTable(version string, cause error) Observation {
	r := t.reading(version)
	r.Failure = describeFailure(cause)
	return Observation{Readings: []tables.Reading{r}}
}

func describeFailure(cause error) string {
	if isUnanswered(cause) {
		// The error names a port that differs from run to run.
		return "it dropped the request"
	}
	return cause.Error()
}
