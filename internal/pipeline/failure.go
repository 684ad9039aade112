package pipeline

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/observe"
)

const probePatience = 5 * time.Second

// notTheTable are the answers that say nothing of a table: no access, no such thing, busy or down.
var notTheTable = []int32{
	http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusGone,
	http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
}

// explainFailure decides what a failed request for a table means: no verdict if the server is in trouble,
// a skip if this resource is out of reach on somebody's server, and otherwise a broken table.
func (r *run) explainFailure(ctx context.Context, rd *reading, s *rules.Subject, cause error) error {
	var code int32
	if status, ok := errors.AsType[*apierrors.StatusError](cause); ok {
		code = status.ErrStatus.Code
	}
	skip := model.Skip{Resource: s.Table.Resource, Version: s.Table.Version, Reason: cause.Error()}
	if code == http.StatusForbidden && !r.owned() {
		skip.Reason = "forbidden: " + skip.Reason
		rd.skips = append(rd.skips, skip)
		return nil
	}
	if err := r.probe(ctx); err != nil {
		return fmt.Errorf("the server failed while %s was read: %w", s.Table.Subject(), errors.Join(cause, err))
	}
	unreachable := slices.Contains(notTheTable, code) || strings.Contains(cause.Error(), "etcdserver:")
	switch noAnswer := code == 0 && !errors.Is(cause, observe.ErrNoTable); {
	case !r.owned() && (unreachable || noAnswer):
		rd.skips, rd.down = append(rd.skips, skip), true
	case unreachable:
		return fmt.Errorf("reading %s: %w", s.Table.Subject(), cause)
	default:
		if s.Failure = cause.Error(); noAnswer {
			// The error names a port that differs from run to run.
			s.Failure = "it dropped the request"
		}
		rd.subjects = append(rd.subjects, s)
	}
	return nil
}

// probe checks that the server and its etcd still answer.
func (r *run) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	if r.store != nil {
		if err := r.store.Ping(ctx); err != nil {
			return fmt.Errorf("etcd does not answer: %w", err)
		}
	}
	if r.Plane == model.PlaneEmbedded {
		return nil
	}
	_, err := r.client.Version(ctx)
	return err
}
