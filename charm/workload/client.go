package workload

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/canonical/pebble/client"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/status"
)

// callTimeout bounds one call to Pebble, beyond any wait that the call asks for.
const callTimeout = 10 * time.Second

// kindUnreachable marks a [client.Error] that stands for no answer at all.
const kindUnreachable = "unreachable"

// Client returns Pebble's own client for a container, for what [Apply] does not
// cover, such as running a command in an action. Its requests end with ctx, and
// in a plan those that write fail. It need not be closed.
func Client(ctx context.Context, u *charm.Unit, container string) (*client.Client, error) {
	if container == "" || strings.ContainsAny(container, "/.") {
		return nil, faulty(fmt.Errorf("container %q needs the name that it has in metadata.yaml", container))
	}
	socket := filepath.Join(cmp.Or(u.Getenv("LINTEL_CONTAINERS"), "/charm/containers"), container, "pebble.socket")
	pebble, err := client.New(&client.Config{Socket: socket})
	if err != nil {
		return nil, fmt.Errorf("cannot make a client for container %s: %w", container, err)
	}
	direct := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}
	pebble.Requester().Transport().RegisterProtocol("http", bounded{ctx: ctx, direct: direct, readOnly: u.Planning()})
	return pebble, nil
}

// bounded gives requests the context and deadline that Pebble's client lacks.
type bounded struct {
	ctx      context.Context
	direct   http.RoundTripper
	readOnly bool
}

// RoundTrip reports a failure as an answer, because the client would spend
// five seconds on trying again after an error.
func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	if b.readOnly && request.Method != http.MethodGet {
		return refusal(client.ErrorKindPermissionDenied, errors.New("a plan writes nothing; check Unit.Planning first")), nil
	}
	response, err := b.fetch(request)
	if err != nil {
		return refusal(kindUnreachable, fmt.Errorf("cannot reach Pebble: %w", err)), nil
	}
	return response, nil
}

func (b bounded) fetch(request *http.Request) (*http.Response, error) {
	ctx := b.ctx
	// A wait with no limit of its own, as for a command, has the step's.
	if wait, _ := time.ParseDuration(request.URL.Query().Get("timeout")); wait > 0 || !strings.HasSuffix(request.URL.Path, "/wait") {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, callTimeout+wait)
		defer cancel()
	}
	response, err := b.direct.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, err
}

func refusal(kind string, cause error) *http.Response {
	result, _ := json.Marshal(client.Error{Kind: kind, Message: cause.Error()}) // strings always encode
	return &http.Response{
		StatusCode: http.StatusServiceUnavailable, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(strings.NewReader(`{"type":"error","result":` + string(result) + `}`)),
	}
}

func isKind(err error, kind string) bool {
	known, ok := errors.AsType[*client.Error](err)
	return ok && known.Kind == kind
}

// explain gives an error the status that it stands for.
func explain(container string, err error) error {
	if isKind(err, kindUnreachable) {
		waiting := status.Waiting("waiting for Pebble in container " + container).Because(status.Unreachable)
		return &status.Error{Status: waiting, Retry: true, Cause: err}
	}
	return err
}

func faulty(err error) error {
	return status.Blocked("the charm is faulty: " + err.Error()).Because(status.Failed).Err()
}
