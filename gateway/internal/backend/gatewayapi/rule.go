package gatewayapi

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/gateway-api/pkg/features"

	"github.com/lintel/lintel/gateway/internal/spec"
)

// pendingHeader is one that no client sends.
const pendingHeader = "Lintel-Awaits-TLS-Policy"

// rules returns those of one route. A rule with no backend answers with an error, and so keeps the route's place.
//
// A controller that has not accepted an HTTPS upstream's policy may send it plain text, but one accepts
// a policy only once a rule leads to its Service. So until then, that rule also asks for [pendingHeader].
func (r renderer) rules(route spec.Route) []gatewayv1.HTTPRouteRule {
	path := &gatewayv1.HTTPPathMatch{Type: new(gatewayv1.PathMatchPathPrefix), Value: &route.Prefix}
	if route.Exact {
		path.Type = new(gatewayv1.PathMatchExact)
	}
	unavailable := gatewayv1.HTTPRouteRule{Matches: []gatewayv1.HTTPRouteMatch{{Path: path}}}
	if !route.Serves() {
		return []gatewayv1.HTTPRouteRule{unavailable}
	}
	upstreams, _ := upstreamsOf(route) // it would not serve otherwise
	refs, encrypted := r.upstreams.refer(httpRouteKind, corev1.ProtocolTCP, upstreams)
	if len(refs) == 0 {
		return []gatewayv1.HTTPRouteRule{unavailable}
	}

	rule := gatewayv1.HTTPRouteRule{Matches: []gatewayv1.HTTPRouteMatch{{Path: path}}, Filters: r.filters(route)}
	for _, ref := range refs {
		rule.BackendRefs = append(rule.BackendRefs, gatewayv1.HTTPBackendRef{BackendRef: ref})
	}
	if r.live.supports(features.SupportHTTPRouteRequestTimeout) {
		rule.Timeouts = &gatewayv1.HTTPRouteTimeouts{Request: new(gatewayv1.Duration("0s"))} // Envoy Gateway's default is 15s
	}
	if !encrypted {
		rule.Matches[0].Headers = []gatewayv1.HTTPHeaderMatch{{Name: pendingHeader, Value: "true"}}
		return []gatewayv1.HTTPRouteRule{rule, unavailable}
	}
	return []gatewayv1.HTTPRouteRule{rule}
}

func (r renderer) filters(route spec.Route) (filters []gatewayv1.HTTPRouteFilter) {
	if auth := r.HTTPAccess().Auth; auth != nil && len(identityHeaders(*auth)) > 0 {
		filters = append(filters, gatewayv1.HTTPRouteFilter{
			Type: gatewayv1.HTTPRouteFilterRequestHeaderModifier, RequestHeaderModifier: &gatewayv1.HTTPHeaderFilter{Remove: identityHeaders(*auth)},
		})
	}
	if route.Rewrite != "" {
		path := &gatewayv1.HTTPPathModifier{Type: gatewayv1.PrefixMatchHTTPPathModifier, ReplacePrefixMatch: &route.Rewrite}
		if route.Exact {
			path = &gatewayv1.HTTPPathModifier{Type: gatewayv1.FullPathHTTPPathModifier, ReplaceFullPath: &route.Rewrite}
		}
		filters = append(filters, gatewayv1.HTTPRouteFilter{Type: gatewayv1.HTTPRouteFilterURLRewrite, URLRewrite: &gatewayv1.HTTPURLRewriteFilter{Path: path}})
	}
	if set, removed := responseHeaders(route); len(set)+len(removed) > 0 && r.live.supports(features.SupportHTTPRouteResponseHeaderModification) {
		filters = append(filters, gatewayv1.HTTPRouteFilter{
			Type: gatewayv1.HTTPRouteFilterResponseHeaderModifier, ResponseHeaderModifier: &gatewayv1.HTTPHeaderFilter{Set: set, Remove: removed},
		})
	}
	return filters
}

// identityHeaders returns those to strip. If a rule cannot take all their spellings, it leaves out those that have a dot, or mix - and _.
func identityHeaders(auth spec.AuthService) []string {
	all := auth.Forgeable()
	if len(all) <= maxHeaders {
		return all
	}
	return slices.DeleteFunc(all, func(spelling string) bool {
		mixed := strings.Contains(spelling, "-") && strings.Contains(spelling, "_")
		return strings.Contains(spelling, ".") || mixed && !slices.Contains(auth.Identity, spelling)
	})
}

// responseHeaders merges those of a route's policies. An empty value removes one.
func responseHeaders(route spec.Route) (set []gatewayv1.HTTPHeader, removed []string) {
	merged := spec.Headers{}
	for _, headers := range route.ResponseHeaders {
		maps.Copy(merged, headers)
	}
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		if merged[name] == "" {
			removed = append(removed, name)
		} else {
			set = append(set, gatewayv1.HTTPHeader{Name: gatewayv1.HTTPHeaderName(name), Value: merged[name]})
		}
	}
	return set, removed
}
