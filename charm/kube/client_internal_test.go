package kube

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
)

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestAnAnswerAtTheDeadlineIsNotTakenForTheNextRequests(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client, err := Connect(&rest.Config{Host: "http://127.0.0.1:1", Transport: roundTripFunc(func(r *http.Request) (*http.Response, error) {
		answer := httptest.NewRecorder()
		if r.URL.Path == "/api/v1/namespaces/shop/secrets" {
			_, _ = answer.WriteString(`{"items": [{"metadata": {"name": "key"}}]}`)
		} else {
			answer.WriteHeader(http.StatusNotFound)
			cancel()
		}
		return answer.Result(), nil
	})})
	require.NoError(t, err)

	_, err = List[corev1.Service](ctx, client, Query{Kind: Service, Namespace: "shop"})
	require.ErrorIs(t, err, ErrNoKind)
	secrets, err := List[corev1.Secret](t.Context(), client, Query{Kind: Secret, Namespace: "shop"})
	require.NoError(t, err)
	assert.Len(t, secrets, 1)
}

// A kind whose conversion webhook is down must not keep a charm from the writes that come before it is needed.
func TestAReadAheadWithNoAnswerCountsOnlyOnceItIsNeeded(t *testing.T) {
	t.Parallel()
	client, err := Connect(&rest.Config{Host: "http://127.0.0.1:1", Transport: roundTripFunc(func(r *http.Request) (*http.Response, error) {
		if r.URL.Path == "/api/v1/secrets" {
			return nil, context.DeadlineExceeded
		}
		answer := httptest.NewRecorder()
		_, _ = answer.WriteString(`{"items": []}`)
		return answer.Result(), nil
	})})
	require.NoError(t, err)
	list := func(c *Client, kind Kind) error {
		_, err := List[struct{}](t.Context(), c, Query{Kind: kind})
		return err
	}

	client.ReadAhead(t.Context(), func(c *Client) { _ = list(c, Secret) })
	require.NoError(t, list(client, Service))
	require.ErrorIs(t, list(client, Secret), errUnreachable)
	assert.ErrorIs(t, list(client, Pod), errUnreachable)
}
