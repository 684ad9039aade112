package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
)

const (
	// attempts with a doubling wait ride out about four seconds of trouble, such as an etcd election.
	attempts  = 5
	firstWait = 250 * time.Millisecond
	// attemptsWhenAsked is for a server that says when to come back.
	attemptsWhenAsked = 10
)

// errDropped hides the cause, for which client-go would start the attempts all over again.
var errDropped = errors.New("the server dropped the connection each time")

// retrier sends a GET again after trouble that may pass. client-go does so only for an answer with Retry-After,
// and only within one request's time limit.
type retrier struct {
	next           http.RoundTripper
	attemptTimeout time.Duration
}

func (r retrier) RoundTrip(req *http.Request) (*http.Response, error) {
	backoff := firstWait
	for attempt := 1; ; attempt++ {
		response, err := r.attempt(req)
		if req.Method != http.MethodGet || !mayPass(response, err) {
			return response, err
		}
		wait := backoff
		backoff *= 2
		limit := attempts
		if asked, ok := takeRetryAfter(response); ok {
			wait = max(asked, firstWait)
			limit = attemptsWhenAsked
		}
		deadline, hasDeadline := req.Context().Deadline()
		isOutOfTime := hasDeadline && time.Until(deadline) < wait
		if attempt >= limit || isOutOfTime {
			if err != nil {
				return nil, errDropped
			}
			return response, nil
		}
		select {
		case <-req.Context().Done():
			return nil, context.Cause(req.Context())
		case <-time.After(wait):
		}
	}
}

// attempt reads the whole body, so that one which is cut short counts as a failure.
func (r retrier) attempt(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), r.attemptTimeout)
	defer cancel()
	response, err := r.next.RoundTrip(req.Clone(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, nil
}

func mayPass(response *http.Response, err error) bool {
	if err != nil {
		isDropped := utilnet.IsConnectionReset(err) || utilnet.IsHTTP2ConnectionLost(err)
		isCutShort := utilnet.IsProbableEOF(err) || errors.Is(err, io.ErrUnexpectedEOF)
		return isDropped || isCutShort
	}
	switch response.StatusCode {
	case http.StatusRequestTimeout, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented:
		return false
	}
	return response.StatusCode >= http.StatusInternalServerError
}

// takeRetryAfter removes the header, which holds seconds or a date, so that client-go does not wait too.
func takeRetryAfter(response *http.Response) (time.Duration, bool) {
	if response == nil {
		return 0, false
	}
	value := response.Header.Get("Retry-After")
	response.Header.Del("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(value)
	return time.Until(date), err == nil
}

// WrappedRoundTripper lets client-go reach the transport to close its connections.
func (r retrier) WrappedRoundTripper() http.RoundTripper { return r.next }
