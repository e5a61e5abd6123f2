package sim

import (
	"bytes"
	"errors"
	"fmt"
)

// tool describes a hook tool.
type tool struct {
	run func(*call) error
	// flags lists the tool's options. "|" separates spellings, of which the first
	// is the key in call.flags, and a final "=" means that it takes a value.
	flags  string
	format string // the default of --format, if the tool has output to format
	stdin  bool   // "--file -" reads standard input
	write  bool   // shows in Run.Writes
	only36 bool
}

const (
	relationFlag = "r|relation= "
	secretFlags  = "owner= label= description= expire= rotate= file="
	portFlags    = "endpoints= format="
)

var tools = map[string]tool{
	"action-fail":             {run: actionFail},
	"action-get":              {run: actionGet, format: "smart"},
	"action-log":              {run: actionLog},
	"action-set":              {run: actionSet},
	"application-version-set": {run: applicationVersionSet},
	"close-port":              {run: closePort, flags: portFlags, write: true},
	"config-get":              {run: configGet, flags: "all|a", format: "smart"},
	"credential-get":          {run: credentialGet, format: "smart"},
	"goal-state":              {run: goalState, format: "yaml"},
	"is-leader":               {run: isLeader, format: "smart"},
	"juju-log":                {run: jujuLog, flags: "l|log-level= debug format="},
	"juju-reboot":             {run: jujuReboot, flags: "now"},
	"leader-get":              {run: leaderGet, format: "smart", only36: true},
	"leader-set":              {run: leaderSet, write: true, only36: true},
	"network-get":             {run: networkGet, flags: relationFlag + "bind-address ingress-address egress-subnets primary-address", format: "smart"},
	"open-port":               {run: openPortTool, flags: portFlags, write: true},
	"opened-ports":            {run: openedPorts, flags: "endpoints", format: "smart"},
	"relation-get":            {run: relationGet, flags: relationFlag + "app", format: "smart"},
	"relation-ids":            {run: relationIDs, format: "smart"},
	"relation-list":           {run: relationList, flags: relationFlag + "app", format: "smart"},
	"relation-model-get":      {run: relationModelGet, flags: relationFlag, format: "smart"},
	"relation-set":            {run: relationSet, flags: relationFlag + "app file= format=", stdin: true, write: true},
	"resource-get":            {run: resourceGet},
	"secret-add":              {run: secretAdd, flags: secretFlags, write: true},
	"secret-get":              {run: secretGet, flags: "label= peek refresh", format: "yaml"},
	"secret-grant":            {run: secretGrant, flags: relationFlag + "unit=", write: true},
	"secret-ids":              {run: secretIDs, format: "smart"},
	"secret-info-get":         {run: secretInfoGet, flags: "label=", format: "yaml"},
	"secret-remove":           {run: secretRemoveTool, flags: "revision=", write: true},
	"secret-revoke":           {run: secretRevoke, flags: relationFlag + "app|application= unit=", write: true},
	"secret-set":              {run: secretSet, flags: secretFlags, write: true},
	"state-delete":            {run: stateDelete, write: true},
	"state-get":               {run: stateGet, flags: "strict", format: "smart"},
	"state-set":               {run: stateSet, flags: "file=", stdin: true, write: true},
	"status-get":              {run: statusGet, flags: "application include-data", format: "smart"},
	"status-set":              {run: statusSet, flags: "application"},
	"storage-add":             {run: storageAdd, write: true},
	"storage-get":             {run: storageGet, flags: "s=", format: "smart"},
	"storage-list":            {run: storageList, format: "smart"},
	"unit-get":                {run: unitGet, format: "smart"},
}

// Tools lists the hook tools of any supported Juju version.
func Tools() []string { return sortedKeys(tools) }

// Writes reports whether a hook tool is one that shows in [Run.Writes].
func Writes(tool string) bool { return tools[tool].write }

// ErrNoStdin is what [Context.Invoke] returns when a tool reads standard input
// and the request has none. The caller then asks again with it.
var ErrNoStdin = errors.New("hook tool requires stdin, none supplied")

// Request is a call of a hook tool.
type Request struct {
	Tool     string
	Args     []string
	Dir      string // what relative paths start from
	Stdin    []byte
	StdinSet bool
}

// call is a tool's view of a request.
type call struct {
	*Context
	tool           tool
	request        Request
	flags          map[string]string
	args           []string
	stdout, stderr bytes.Buffer
}

// exitError is a failure with an exit code of its own. Any other exits 1.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

// usagef reports a bad flag or argument.
func usagef(format string, args ...any) error { return &exitError{2, fmt.Sprintf(format, args...)} }

// Call runs a hook tool, and returns what its process would.
func (c *Context) Call(tool string, args []string, stdin []byte) (code int, stdout, stderr []byte) {
	result, err := c.Invoke(Request{Tool: tool, Args: args, Stdin: stdin, StdinSet: true})
	if err != nil {
		return 1, nil, []byte("ERROR " + err.Error() + "\n")
	}
	return result.Code, result.Stdout, result.Stderr
}

// Invoke runs a hook tool. A tool's failure is a result with a non-zero code;
// an error means that no tool ran.
func (c *Context) Invoke(request Request) (ExecResult, error) {
	defer c.m.look()()
	t, ok := tools[request.Tool]
	switch {
	case c.ended:
		return ExecResult{}, fmt.Errorf("bad request: wrong context ID; got %q", c.id)
	case request.Tool == "":
		return ExecResult{}, errors.New("bad request: command not specified")
	case !ok || t.only36 && c.m.v4:
		return ExecResult{}, fmt.Errorf("bad request: unknown command: %s", request.Tool)
	}
	call := &call{Context: c, tool: t, request: request, flags: map[string]string{}}
	err := call.parse()
	if err == nil && t.stdin && call.flags["file"] == "-" && !request.StdinSet {
		return ExecResult{}, ErrNoStdin
	}
	c.run.Calls++
	if err == nil {
		err = c.unit.injectedFault(request.Tool, request.Args)
	}
	if err == nil {
		err = t.run(call)
	}
	code := 0
	if err != nil {
		code = 1
		if exit, ok := errors.AsType[*exitError](err); ok {
			code = exit.code
		}
		fmt.Fprintf(&call.stderr, "ERROR %s\n", err)
	} else if t.write {
		c.run.Writes = append(c.run.Writes, request.Tool)
	}
	return ExecResult{Code: code, Stdout: call.stdout.Bytes(), Stderr: call.stderr.Bytes()}, nil
}
