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

// callTimeout bounds Pebble's silence in one call, beyond any wait that the call asks for.
const callTimeout = 10 * time.Second

// kindUnreachable marks a [client.Error] that stands for no answer at all.
const kindUnreachable = "unreachable"

// Client returns Pebble's own client for a container, for what [Apply] does not
// cover, such as running a command in an action. Its requests end with ctx, or
// when Pebble is ten seconds late, and in a plan those that write fail. It need not be closed.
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
	ctx, cancel := context.WithCancelCause(b.ctx)
	context.AfterFunc(request.Context(), func() { cancel(nil) })
	query := request.URL.Query()
	wait, _ := time.ParseDuration(query.Get("timeout"))
	silence := time.AfterFunc(callTimeout+wait, func() { cancel(context.DeadlineExceeded) })
	expect, rest := func() { silence.Reset(callTimeout + wait) }, func() { silence.Stop() }
	// A wait with no limit of its own, as for a command or the next log line, has only the context's.
	if wait == 0 && strings.HasSuffix(request.URL.Path, "/wait") || query.Has("follow") {
		expect = rest
	}
	end := func() {
		rest()
		cancel(nil)
	}

	request = request.WithContext(ctx)
	if request.Body != nil {
		request.Body = paced{ReadCloser: request.Body, before: rest, after: expect, closed: func() {}}
	}
	expect()
	response, err := b.direct.RoundTrip(request)
	if err != nil {
		end()
		return nil, err
	}
	response.Body = paced{ReadCloser: response.Body, before: expect, after: rest, closed: end}
	if response.Header.Get("Content-Type") != "application/json" {
		return response, nil // a file or logs, of any length
	}
	// Given half an answer, the client would quote it in an error, environment and all.
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, err
}

// paced is a body that tells when it is being read, so that a transfer is timed
// only while it waits for Pebble.
type paced struct {
	io.ReadCloser
	before, after, closed func()
}

func (p paced) Read(into []byte) (int, error) {
	p.before()
	defer p.after()
	return p.ReadCloser.Read(into)
}

func (p paced) Close() error {
	defer p.closed()
	return p.ReadCloser.Close()
}

// refusal's body ends in the error itself, for the reader of logs, which looks at no status.
func refusal(kind string, cause error) *http.Response {
	failure := &client.Error{Kind: kind, Message: cause.Error()}
	result, _ := json.Marshal(failure) // strings always encode
	answer := strings.NewReader(`{"type":"error","result":` + string(result) + `}`)
	return &http.Response{
		StatusCode: http.StatusServiceUnavailable, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(io.MultiReader(answer, failing{failure})),
	}
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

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
