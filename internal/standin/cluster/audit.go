package cluster

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
)

// auditPolicy logs each request once, when it ends, except for the API server's calls to itself.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived, ResponseStarted]
rules:
  - level: None
    users: ["system:apiserver"]
  - level: Metadata
`

// Request is one entry of the audit log.
type Request struct {
	Time        time.Time
	User        string // the impersonated user, if there is one
	UserAgent   string
	Verb        string // get, list, watch, create, update, patch, delete or deletecollection
	URI         string
	Group       string
	Resource    string
	Subresource string
	Namespace   string
	Name        string
	Code        int
}

// IsWrite reports whether the request asked for a stored change, granted or not.
// Dry runs and reviews of access store nothing.
func (r Request) IsWrite() bool {
	if r.Group == "authorization.k8s.io" || r.Group == "authentication.k8s.io" {
		return false
	}
	_, rawQuery, _ := strings.Cut(r.URI, "?")
	query, _ := url.ParseQuery(rawQuery)
	return !query.Has("dryRun") && slices.Contains([]string{"create", "update", "patch", "delete", "deletecollection"}, r.Verb)
}

// String gives the verb, URI and response code.
func (r Request) String() string { return fmt.Sprintf("%s %s (%d)", r.Verb, r.URI, r.Code) }

type auditEvent struct {
	RequestReceivedTimestamp    time.Time
	Verb, RequestURI, UserAgent string
	User, ImpersonatedUser      struct{ Username string }
	ObjectRef                   struct{ APIGroup, Resource, Subresource, Namespace, Name string }
	ResponseStatus              struct{ Code int }
}

// ReadAudit returns the requests in the audit log at path, in the order they ended.
func ReadAudit(path string) ([]Request, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the audit log: %w", err)
	}
	defer file.Close()
	var requests []Request
	for reader := bufio.NewReader(file); ; {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) { // An unfinished line is still being written.
			return requests, nil
		}
		var e auditEvent
		if err == nil {
			err = json.Unmarshal(line, &e)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read line %d of %s: %w", len(requests)+1, path, err)
		}
		requests = append(requests, Request{
			Time: e.RequestReceivedTimestamp, User: cmp.Or(e.ImpersonatedUser.Username, e.User.Username),
			UserAgent: e.UserAgent, Verb: e.Verb, URI: e.RequestURI, Code: e.ResponseStatus.Code,
			Group: e.ObjectRef.APIGroup, Resource: e.ObjectRef.Resource, Subresource: e.ObjectRef.Subresource,
			Namespace: e.ObjectRef.Namespace, Name: e.ObjectRef.Name,
		})
	}
}
