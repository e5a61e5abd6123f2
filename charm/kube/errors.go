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
	errOwnerless   = errors.New("cannot own objects: the kube.Client is not in Charm.Cluster")
)

// explain gives an API error the status that it should cause. Each is retried:
// rights, quotas and ports come free without a hook to announce it.
func (c *Client) explain(err error, verb, what string) error {
	failure := func(s status.Status, cause error) error {
		return &status.Error{Status: s, Retry: true, Cause: fmt.Errorf("cannot %s %s: %w", verb, what, cause)}
	}
	answer, answered := errors.AsType[*apierrors.StatusError](err)
	switch {
	case !answered:
		return failure(status.Waiting("cannot reach the Kubernetes API server; retrying").Because(status.Unreachable),
			fmt.Errorf("%w: %w", errUnreachable, err))
	case lacksRight(answer):
		message := "Kubernetes denied access to " + what
		if c.trustable {
			message = fmt.Sprintf("Kubernetes denied access; run juju trust %s --scope=cluster", c.app)
		}
		return failure(status.Blocked(message).Because(status.Untrusted), fmt.Errorf("%w: %w", ErrForbidden, err))
	case apierrors.IsUnauthorized(err) && !c.trustable:
		return failure(status.Blocked("Kubernetes rejected the credentials").Because(status.Untrusted), err)
	case misfit(answer) != "":
		return failure(status.Blocked(fmt.Sprintf("Kubernetes refused %s: %s", what, misfit(answer))).Because(status.Refused), errors.New(misfit(answer)))
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err), apierrors.IsRequestEntityTooLargeError(err):
		return failure(status.Blocked(fmt.Sprintf("Kubernetes refused %s: %s", what, reason(answer))).Because(status.Refused), err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, what, err)
}

// lacksRight tells RBAC's 403 from that of a quota or an admission policy,
// which no amount of trust would cure.
func lacksRight(err *apierrors.StatusError) bool {
	message := err.ErrStatus.Message
	return apierrors.IsForbidden(err) && !strings.HasPrefix(message, "admission webhook ") &&
		(!strings.Contains(message, "is forbidden: ") || strings.Contains(strings.ToLower(message), "forbidden: user "))
}

// misfit says how an applied object departs from its schema, or is empty. The server
// calls that an internal error, and quotes the value, which may be secret.
func misfit(err *apierrors.StatusError) string {
	text, ok := strings.CutPrefix(err.ErrStatus.Message, "failed to create typed patch object")
	if !ok {
		return ""
	}
	_, text, _ = strings.Cut(text, ": .")
	text, _, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, ", got ")
	return "." + text
}

// policyDenial is worded so that a status would be full before it came to the point.
var policyDenial = regexp.MustCompile(`^ValidatingAdmissionPolicy '(.*?)' with binding '.*?' denied request: (.*)`)

// reason returns the server's first complaint, without the object's name that precedes it.
func reason(err *apierrors.StatusError) string {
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

// checkName refuses what could not be one segment of a URL's path.
func checkName(kind Kind, name string) error {
	if name == "" || len(rest.IsValidPathSegmentName(name)) > 0 {
		return status.Blocked(fmt.Sprintf("%q cannot be the name of a %s; choose another", name, kind.Name)).Because(status.Refused).Err()
	}
	return nil
}
