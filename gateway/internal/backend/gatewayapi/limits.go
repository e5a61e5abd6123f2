package gatewayapi

import (
	"errors"
	"fmt"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/gateway-api/pkg/features"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// supports is true for a class that lists no features. Its conditions then tell.
func (l live) supports(feature features.FeatureName) bool {
	listed := l.class.Status.SupportedFeatures
	return len(listed) == 0 || slices.Contains(listed, gatewayv1.SupportedFeature{Name: gatewayv1.FeatureName(feature)})
}

// limits returns what the class and the cluster's CRDs cannot do.
func (l live) limits(c spec.Config, served map[kube.Kind]bool) spec.Limits {
	checkKind := func(kind kube.Kind, toDo string) error {
		switch {
		case !served[kind]:
			return fmt.Errorf("cannot %s without the %s CRD", toDo, kind.Name)
		case !l.supports(features.FeatureName(kind.Name)):
			return errors.New("cannot " + toDo)
		}
		return nil
	}
	var forwards []string
	for _, listener := range c.OpenForwards() {
		forwards = append(forwards, listener.Name)
	}
	forwards, _ = l.fitListeners(forwards, maxForwards, func(name string) string { return name })

	return spec.Limits{
		Of: "class " + l.class.Name,
		CheckForward: func(listener spec.Listener) error {
			if err := checkKind(forwardKinds[listener.Protocol], "carry "+string(listener.Protocol)); err != nil || slices.Contains(forwards, listener.Name) {
				return err
			}
			return fmt.Errorf("cannot have more than %d TCP and UDP listeners", maxForwards)
		},
		CheckRoute: func(r spec.Route) error {
			upstreams, _ := upstreamsOf(r) // the backend has refused a route that fails here
			switch {
			case r.Rewrite != "" && !l.supports(features.SupportHTTPRoutePathRewrite):
				return errors.New("cannot rewrite paths")
			case r.Scheme == "h2c" && !l.supports(features.SupportHTTPRouteBackendProtocolH2C):
				return errors.New("cannot speak h2c to upstreams")
			case slices.ContainsFunc(upstreams, l.lacksSelector):
				return fmt.Errorf("cannot speak %s to a Service with no selector", r.Scheme)
			case isHTTPS(r):
				return checkKind(tlsPolicyKind, "speak https to upstreams")
			}
			return nil
		},
	}
}

func (l live) lacksSelector(u upstream) bool {
	original := l.services[keyOf(u.Namespace, u.Service)]
	return u.isCopy() && original != nil && len(original.Spec.Selector) == 0
}

// fitListeners splits what needs a listener each at a limit. Those that the Gateway has already come first.
func (l live) fitListeners(wanted []string, limit int, listenerName func(string) string) (fit, rest []string) {
	if len(wanted) <= limit {
		return wanted, nil
	}
	for _, item := range wanted {
		if slices.ContainsFunc(l.gateway.Spec.Listeners, func(has gatewayv1.Listener) bool { return string(has.Name) == listenerName(item) }) {
			fit = append(fit, item)
		} else {
			rest = append(rest, item)
		}
	}
	ordered := append(fit, rest...)
	return slices.Sorted(slices.Values(ordered[:limit])), ordered[limit:]
}

// checkResponseHeaders is no reason to refuse a route, as headers keep nobody out.
func (l live) checkResponseHeaders(c spec.Config) error {
	setsHeaders := func(r spec.Route) bool { return len(r.ResponseHeaders) > 0 }
	if l.supports(features.SupportHTTPRouteResponseHeaderModification) || !slices.ContainsFunc(c.Routes, setsHeaders) {
		return nil
	}
	return status.Blocked(fmt.Sprintf("class %s cannot set response headers; change route-policies", l.class.Name)).Because(spec.Unsupported).Err()
}
