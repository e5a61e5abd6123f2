package spec

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/status"
)

// Capabilities is what a backend can express. It is all that code outside the backends knows of them.
type Capabilities struct {
	// Name is the value of the backend option.
	Name string
	// OwnProxy means that it runs a proxy behind a Service of its own, and so can
	// choose ports and filter sources. Otherwise a controller of the cluster's does the work.
	OwnProxy bool
	// Classes means that class-name chooses that controller.
	Classes bool
	// Mesh means that it uses Istio's control plane, options and endpoints.
	Mesh bool
	// Protocols are those that further listeners may have. With none, it has no listeners, and so cannot choose ports.
	Protocols []corev1.Protocol

	// TrustsRanges means that its proxy can believe some addresses and not others.
	TrustsRanges bool
	// ChecksAuth means that it can ask some auth service. Without that, it serves at most the public routes.
	ChecksAuth bool
	// CheckHasPath means that the auth service is asked at the request's own path.
	CheckHasPath bool
	// SetsHeaders means that it can set a route's response headers.
	SetsHeaders bool

	// CheckAuth and CheckRoute say why it cannot express something, as in "cannot rewrite paths".
	CheckAuth  func(AuthService) error
	CheckRoute func(Route) error
	// CheckAnnotations, if set, says what is wrong with the option's value.
	CheckAnnotations func(map[string]string) error
	// RouteBytes is at least what a route adds to any one object, with TLS and auth.
	RouteBytes func(Route, Options) int
}

// CheckServiceOnly is part of the CheckRoute of a backend that leads only from the http and https listeners to Services.
func CheckServiceOnly(r Route) error {
	switch {
	case r.Port != 0:
		return errors.New("cannot add a relation's ports")
	case r.UnitsOnly:
		return errors.New("cannot reach single units")
	}
	return nil
}

// fit takes out what the backend cannot express, and names each such thing.
func fit(c Config, backends []Capabilities, problems *Problems) Config {
	// explain is active if the backend in use passes a check. Otherwise it also names one that does.
	explain := func(remedy string, check func(Capabilities) error) status.Status {
		err := check(c.Can)
		if err == nil {
			return status.Status{}
		}
		if at := slices.IndexFunc(backends, func(other Capabilities) bool { return check(other) == nil }); at >= 0 {
			remedy += ", or set backend=" + backends[at].Name
		}
		return status.Blocked(fmt.Sprintf("backend=%s %v; %s", c.Can.Name, err, remedy)).Because(Unsupported)
	}

	// Serving without these two would let in those whom they are to keep out.
	if auth := c.HTTPAccess().Auth; auth != nil {
		problems.addClosed(explain("remove the relation", func(can Capabilities) error { return can.CheckAuth(*auth) }))
	}
	problems.addClosed(explain("reset source-ranges", c.checkSourceRanges))
	if len(problems.Closed) > 0 {
		c = c.WithAccess(Access{})
	}

	if problem := explain("reset trusted-proxies", func(can Capabilities) error { return can.checkTrust(c.Options) }); !problem.OK() {
		problems.Options.Report(problem)
		c.TrustedProxies = nil
	}
	problems.Options.Report(explain("reset access-log", c.checkAccessLog))
	problems.Options.Report(explain("change route-policies", c.checkResponseHeaders))
	if c.Mesh.Egress {
		problems.Routes.Report(explain("set kind=ingress", checkEgress))
		c.Mesh.Egress = c.Can.Mesh
	}
	for _, l := range c.Listeners {
		problems.Routes.Report(explain("remove listener "+l.Name, l.check))
	}
	c.Listeners = slices.DeleteFunc(c.Listeners, func(l Listener) bool { return l.Forward != nil && l.check(c.Can) != nil })
	c = c.WithRouteErrors(c.Can.CheckRoute)
	for _, r := range c.Routes {
		if r.Err != nil {
			problems.Routes.Report(explain(c.Can.remedy(r), func(can Capabilities) error { return can.checkRoute(r) }))
		}
	}
	c.Routes = slices.DeleteFunc(c.Routes, func(r Route) bool { return r.Port != 0 && c.Can.CheckRoute(r) != nil }) // there is no port to answer on
	if c.Mesh.Egress {
		return asEgress(c, problems)
	}
	return c
}

// checkRoute also fails for a route whose auth the backend would refuse as a whole.
func (can Capabilities) checkRoute(r Route) error {
	if err := can.CheckRoute(r); err != nil || r.Access.Auth == nil {
		return err
	}
	return can.CheckAuth(*r.Access.Auth)
}

// remedy names the route or, if the backend could express it without that, its policy.
func (can Capabilities) remedy(r Route) string {
	if r.Access.Public = true; can.CheckRoute(r) == nil {
		return "make " + r.Source + " public"
	}
	r.Access, r.RateLimit, r.ResponseHeaders, r.upstreamHasStricter = Access{Public: true}, RateLimit{}, nil, false
	if can.CheckRoute(r) == nil {
		return "change the policy of " + r.Source
	}
	return "change " + r.Source
}

// checkResponseHeaders is no reason to refuse a route, as headers keep nobody out.
func (c Config) checkResponseHeaders(can Capabilities) error {
	if !can.SetsHeaders && slices.ContainsFunc(c.RoutePolicies, func(p RoutePolicy) bool { return p.ResponseHeaders != nil }) {
		return errors.New("cannot set response headers")
	}
	return nil
}

func (c Config) checkSourceRanges(can Capabilities) error {
	if len(c.SourceRanges) > 0 && !can.OwnProxy {
		return errors.New("cannot filter sources")
	}
	return nil
}

func (can Capabilities) checkTrust(o Options) error {
	switch {
	case len(o.TrustedProxies) == 0, can.TrustsRanges:
		return nil
	case !can.OwnProxy:
		return errors.New("cannot tell the controller whom to trust")
	case !o.TrustsEveryone():
		return errors.New("cannot trust only some addresses")
	}
	return nil
}

func (c Config) checkAccessLog(can Capabilities) error {
	if !can.OwnProxy && (c.AccessLog == JSONLog || c.AccessLog == NoLog) {
		return errors.New("cannot set the controller's access log")
	}
	return nil
}

func checkEgress(can Capabilities) error {
	if !can.Mesh {
		return errors.New("cannot be an egress gateway")
	}
	return nil
}

func (l Listener) check(can Capabilities) error {
	hasOtherPort := l.Forward == nil && l.Port != defaultListeners[defaultIndex(l.Name)].Port
	switch {
	case l.Forward != nil && !slices.Contains(can.Protocols, l.Protocol):
		return fmt.Errorf("cannot carry %s", l.Protocol)
	case hasOtherPort && !hasListeners(can):
		return errors.New("cannot choose the controller's ports")
	case l.NodePort != 0 && !can.OwnProxy:
		return errors.New("cannot choose the controller's node ports")
	}
	return nil
}

// asEgress leaves only the proxy and a ClusterIP Service, for the operator's own Gateways to select.
func asEgress(c Config, problems *Problems) Config {
	if len(c.SourceRanges) > 0 {
		problems.Routes.Report(status.Blocked("kind=egress cannot filter sources; reset source-ranges, or set kind=ingress").Because(Unsupported))
	}
	if len(c.Routes) > 0 || len(c.Listeners) > len(defaultListeners) {
		problems.Routes.Report(status.Blocked("kind=egress has no routes or listeners; remove them, or set kind=ingress").Because(Unsupported))
	}
	c.ServiceType, c.Routes, c.Listeners = corev1.ServiceTypeClusterIP, nil, c.Listeners[:len(defaultListeners)]
	return c
}
