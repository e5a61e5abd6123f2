package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// callTimeout bounds one tool call, most of which is spent in the controller.
const callTimeout = 2 * time.Minute

// Call is one use of a hook tool.
type Call struct {
	Tool  string
	Args  []string
	Stdin []byte // nil if the tool reads none
}

// Result is what a hook tool printed, and its exit code.
type Result struct {
	Code           int
	Stdout, Stderr []byte
}

// Transport carries calls to the unit agent.
type Transport interface {
	// Run makes one call. A tool's refusal is a Result with a non-zero code;
	// an error means that no answer came, and is reported as [ErrAgent].
	Run(ctx context.Context, call Call) (Result, error)
}

// Client calls hook tools. It is safe for concurrent use, though the agent
// runs one tool at a time.
type Client struct {
	transport Transport
}

// NewClient returns a client that uses the given transport, usually from [Dial].
func NewClient(transport Transport) *Client { return &Client{transport: transport} }

func (c *Client) call(ctx context.Context, call Call) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	result, err := c.transport.Run(ctx, call)
	if err != nil {
		return nil, fmt.Errorf("%w for %s: %w", ErrAgent, call.Tool, err)
	}
	if result.Code != 0 {
		message := strings.TrimPrefix(strings.TrimSpace(string(result.Stderr)), "ERROR ")
		return nil, &ToolError{Tool: call.Tool, Code: result.Code, Message: message}
	}
	return result.Stdout, nil
}

// do calls a tool that prints nothing.
func (c *Client) do(ctx context.Context, tool string, args ...string) error {
	_, err := c.call(ctx, Call{Tool: tool, Args: args})
	return err
}

// line calls a tool that prints one bare line.
func (c *Client) line(ctx context.Context, tool string, args ...string) (string, error) {
	out, err := c.call(ctx, Call{Tool: tool, Args: args})
	return strings.TrimSpace(string(out)), err
}

// query calls a tool that prints JSON.
func query[T any](ctx context.Context, c *Client, tool string, args ...string) (T, error) {
	var value T
	out, err := c.call(ctx, Call{Tool: tool, Args: append([]string{"--format=json"}, args...)})
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(out, &value); err != nil {
		return value, fmt.Errorf("cannot read the answer of %s: %w", tool, err)
	}
	return value, nil
}

// send calls a tool that takes a map on stdin. Arguments of the form key=value
// would lose surrounding white space, and show in process listings.
func (c *Client) send(ctx context.Context, tool string, values map[string]string, args ...string) error {
	_, err := c.call(ctx, Call{Tool: tool, Args: append(args, "--file", "-"), Stdin: encodeMap(values)})
	return err
}

// encodeMap writes JSON that Juju's YAML parser reads back unchanged. That
// parser refuses or alters a few raw characters that JSON leaves alone.
func encodeMap(values map[string]string) []byte {
	plain, _ := json.Marshal(values) // a map of strings always encodes
	var out bytes.Buffer
	out.Grow(len(plain))
	for _, r := range string(plain) {
		if r >= 0x7f && r <= 0x9f || r == 0xfeff || r == 0xfffe || r == 0xffff {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes()
}
