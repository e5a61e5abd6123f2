package kube

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/lintel/lintel/status"
)

// Errors that callers match with [errors.Is]. The server's own error is wrapped
// too, for the tests in k8s.io/apimachinery/pkg/api/errors.
var (
	// ErrForbidden means that the charm lacks the right.
	ErrForbidden = errors.New("access denied")
	// ErrNoKind means that the cluster does not serve the kind, as when its CRD is missing.
	ErrNoKind = errors.New("the cluster has no such kind")
	// ErrNotOwned means that an object of that name belongs to someone else.
	ErrNotOwned = errors.New("not owned by this application")
)

var (
	// errUnreachable means that the API server did not answer.
	errUnreachable = errors.New("no answer")
	errNotOpened   = errors.New("cannot own objects: the kube.Client is not in Charm.Cluster")
)

// withStatus attaches a status to an API error. All are retried, because no hook fires when
// permissions are granted or a quota or port becomes free.
func (c *Client) withStatus(err error, verb, what string) error {
	failure := func(s status.Status, cause error) error {
		return &status.Error{Status: s, Retry: true, Cause: fmt.Errorf("cannot %s %s: %w", verb, what, cause)}
	}
	answer, answered := errors.AsType[*apierrors.StatusError](err)
	switch {
	case !answered:
		return failure(status.Waiting("cannot reach the Kubernetes API server; retrying").Because(status.Unreachable),
			fmt.Errorf("%w: %w", errUnreachable, err))
	case isRBACDenial(answer):
		message := "Kubernetes denied access to " + what
		if c.usesJujuTrust {
			message = fmt.Sprintf("Kubernetes denied access; run juju trust %s --scope=cluster", c.app)
		}
		return failure(status.Blocked(message).Because(status.Untrusted), fmt.Errorf("%w: %w", ErrForbidden, err))
	case apierrors.IsUnauthorized(err) && !c.usesJujuTrust:
		return failure(status.Blocked("Kubernetes rejected the credentials").Because(status.Untrusted), err)
	case schemaError(answer) != "":
		problem := schemaError(answer)
		return failure(status.Blocked(fmt.Sprintf("Kubernetes refused %s: %s", what, problem)).Because(status.Refused), errors.New(problem))
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err), apierrors.IsRequestEntityTooLargeError(err):
		return failure(status.Blocked(fmt.Sprintf("Kubernetes refused %s: %s", what, firstCause(answer))).Because(status.Refused), err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, what, err)
}

// isRBACDenial distinguishes a 403 from RBAC, which juju trust can fix, from one caused by a
// quota or by admission control.
func isRBACDenial(err *apierrors.StatusError) bool {
	message := err.ErrStatus.Message
	if !apierrors.IsForbidden(err) || strings.HasPrefix(message, "admission webhook ") {
		return false
	}
	givesReason := strings.Contains(message, "is forbidden: ")
	namesUser := strings.Contains(strings.ToLower(message), "forbidden: user ")
	return !givesReason || namesUser
}

// schemaError says how an applied object violates its schema, or is empty for any other error.
// The server reports this as an internal error and quotes the value, which is left out here
// because it may be secret.
func schemaError(err *apierrors.StatusError) string {
	text, ok := strings.CutPrefix(err.ErrStatus.Message, "failed to create typed patch object")
	if !ok {
		return ""
	}
	_, text, _ = strings.Cut(text, ": .")
	text, _, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, ", got ")
	return "." + text
}

// policyDenial matches the denial of an admission policy. Its preamble would fill a status, so
// the reason is moved to the front.
var policyDenial = regexp.MustCompile(`^ValidatingAdmissionPolicy '(.*?)' with binding '.*?' denied request: (.*)`)

// firstCause returns the first cause in the server's error, without the object's name that
// precedes it.
func firstCause(err *apierrors.StatusError) string {
	if details := err.ErrStatus.Details; details != nil && len(details.Causes) > 0 {
		cause := details.Causes[0]
		if cause.Field == "" {
			return policyDenial.ReplaceAllString(cause.Message, "$2 (policy $1)")
		}
		return cause.Field + ": " + cause.Message
	}
	if _, text, ok := strings.Cut(err.ErrStatus.Message, "is forbidden: "); ok {
		return text
	}
	return err.ErrStatus.Message
}

// checkName rejects a name that is not a valid segment of a URL path.
func checkName(kind Kind, name string) error {
	if name == "" || len(rest.IsValidPathSegmentName(name)) > 0 {
		return status.Blocked(fmt.Sprintf("%q cannot be the name of a %s; choose another", name, kind.Name)).Because(status.Refused).Err()
	}
	return nil
}
