package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const maxPathBytes = 1024

// Route sends some requests to an upstream. It is stored as JSON, so its tags
// are part of the record's format.
type Route struct {
	// Source says who asked for it: "routes item 2", or "cart (ingress:7)".
	Source string `json:"source"`
	// App is the related application or, for an item of the option, the Service.
	App    string `json:"app,omitempty"`
	Host   string `json:"host,omitempty"` // any if empty; it may be a wildcard
	Prefix string `json:"prefix"`
	// StringPrefix compares the prefix as a string, rather than by whole path segments.
	StringPrefix bool `json:"plain,omitempty"`
	// Exact matches no path but the prefix itself.
	Exact bool `json:"exact,omitempty"`
	// Rewrite replaces the prefix, unless it is empty.
	Rewrite string `json:"rewrite,omitempty"`
	Target  Target `json:"target"`
	// Units holds the hosts of a charm's units, to balance over instead of the Service.
	Units  []string     `json:"units,omitempty"`
	Scheme string       `json:"scheme,omitempty"` // "https" or "h2c"; HTTP if empty
	Health *HealthCheck `json:"health,omitempty"`
	// UnitsOnly means that the Service cannot stand in for the Units.
	UnitsOnly bool `json:"unitsOnly,omitempty"`
	// Unit is the name that its one unit knows itself by, if it is from ingress-per-unit.
	Unit string `json:"unit,omitempty"`

	// Port is the gateway's port that a relation has for the route. It is 0 for the http and https listeners.
	Port int `json:"port,omitempty"`
	// TCP means that the Port carries raw bytes.
	TCP bool `json:"tcp,omitempty"`
	// NeedsTLS redirects plain HTTP on the Port, if the gateway has a certificate.
	NeedsTLS bool `json:"needsTLS,omitempty"`

	// Relation is the number of the one that it came from, or nil for the option.
	Relation *int   `json:"-"`
	Access   Access `json:"-"`
	// RateLimit is zero if there is none.
	RateLimit RateLimit `json:"-"`
	// ResponseHeaders holds those of each policy that sets any. A later one overrides an earlier.
	ResponseHeaders []Headers `json:"-"`
	// Err says why it cannot be served. It then answers 503, so that its
	// requests do not fall to a route with a shorter prefix.
	Err error `json:"-"`

	// pathPrefix is the prefix that the route had before routing-mode gave it a host.
	pathPrefix string
	// repeatable means that its application may have the very same route on another relation.
	repeatable bool
	// public is what route-policies says, or nil.
	public *bool
	// sharesUpstream means that a route with looser access has the same target.
	sharesUpstream bool
	// upstreamHasStricter means that a route with stricter access has the same target.
	upstreamHasStricter bool
}

// HealthCheck is how to tell which of a route's units may get requests.
type HealthCheck struct {
	Path     string        `json:"path"`
	Scheme   string        `json:"scheme,omitempty"`
	Hostname string        `json:"hostname,omitempty"`
	Port     int           `json:"port,omitempty"`
	Interval time.Duration `json:"interval,omitempty"`
	Timeout  time.Duration `json:"timeout,omitempty"`
}

// Serves reports whether any request reaches the route's upstream.
func (r Route) Serves() bool { return r.Err == nil && !r.Access.Closed() }

// NeedsStringPrefix reports whether comparing its prefix by segments would break the application.
// That is so for Kubeflow's. The prefixes that charms send on traefik-route work either way.
func (r Route) NeedsStringPrefix() bool { return r.StringPrefix && !r.repeatable && r.Prefix != "/" }

// MayBypassAccess reports whether a request that matches the route could be taken by its upstream for
// the path of a stricter route, unless [Route.OtherSpellings] and hidden dot segments are refused.
func (r Route) MayBypassAccess() bool { return r.upstreamHasStricter && !r.Exact }

// RewriteEndsInExtraSlash reports whether the rewrite of a string prefix ends in a slash and the prefix does not.
// A slash after the prefix is then replaced with it, so that /volumes/api becomes /api and not //api.
// It could also make a dot segment: swapping /pub for /public/ would turn /pub../private into /public/../private.
func (r Route) RewriteEndsInExtraSlash() bool {
	return r.StringPrefix && strings.HasSuffix(r.Rewrite, "/") && !strings.HasSuffix(r.Prefix, "/")
}

// Upstreams returns each host and port that the route leads to.
func (r Route) Upstreams() []string {
	if len(r.Units) == 0 {
		return []string{r.Target.Address()}
	}
	addresses := make([]string, len(r.Units))
	for i, host := range r.Units {
		addresses[i] = net.JoinHostPort(host, strconv.Itoa(r.Target.Port))
	}
	return addresses
}

// String describes the route to an operator.
func (r Route) String() string {
	if r.Err != nil {
		return fmt.Sprintf("%s -> 503 (%v)", r.match(), r.Err)
	}
	text := r.match() + " -> " + strings.Join(r.Upstreams(), ", ")
	if r.Rewrite != "" {
		text += " as " + r.Rewrite
	}
	return text
}

type routeEntry struct {
	Prefix    string `yaml:"prefix"`
	Host      string `yaml:"host"`
	Exact     bool   `yaml:"exact"`
	Rewrite   string `yaml:"rewrite"`
	Service   string `yaml:"service"`
	Namespace string `yaml:"namespace"`
	Port      int    `yaml:"port"`
	Scheme    string `yaml:"scheme"`
}

func parseRoutes(text string, scope Scope) ([]Route, error) {
	routes, err := parseList(text, func(e routeEntry) (r Route, err error) {
		if e.Prefix == "" && e.Host == "" {
			return r, errors.New("give a prefix, a host, or both")
		}
		if e.Host != "" {
			if r.Host, err = HostOrWildcard(e.Host); err != nil {
				return r, fmt.Errorf("host %w", err)
			}
		}
		if r.Target, err = scope.target(e.Service, e.Namespace, e.Port); err != nil {
			return r, err
		}
		if r.Scheme, err = parseScheme(e.Scheme); err != nil {
			return r, err
		}
		r.App, r.Exact = e.Service, e.Exact
		return r.withPaths(cmp.Or(e.Prefix, "/"), e.Rewrite)
	})
	if err != nil {
		return nil, err
	}
	taken := newTable(nil)
	for i, r := range routes {
		if err := cmp.Or(taken.checkFree(r), usage{routes: i + 1}.check()); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		routes[i].Source = fmt.Sprintf("routes item %d", i+1)
		taken.hold(routes[i])
	}
	return routes, nil
}

// parseScheme returns a value for [Route.Scheme].
func parseScheme(text string) (string, error) {
	switch scheme, err := choose(text, "http", "https", "h2c"); {
	case err != nil:
		return "", fmt.Errorf("scheme %w", err)
	case scheme == "http":
		return "", nil
	default:
		return scheme, nil
	}
}

func (r Route) withPaths(prefix, rewrite string) (Route, error) {
	if err := cmp.Or(checkPath("prefix", prefix), checkPath("rewrite", cmp.Or(rewrite, "/"))); err != nil {
		return r, err
	}
	if !r.StringPrefix && !r.Exact {
		// Between whole segments a final slash means nothing.
		prefix = cmp.Or(strings.TrimSuffix(prefix, "/"), "/")
		rewrite = cmp.Or(strings.TrimSuffix(rewrite, "/"), rewrite)
	}
	if r.Prefix = prefix; rewrite != prefix {
		r.Rewrite = rewrite
	}
	return r, nil
}

var (
	pathPattern  = regexp.MustCompile(`^[A-Za-z0-9._~:@/-]*$`)
	queryPattern = regexp.MustCompile(`^[A-Za-z0-9._~=&,-]*$`)
)

func checkPath(field, path string) error {
	switch {
	case len(path) > maxPathBytes:
		return fmt.Errorf("%s is over the limit of %d bytes", field, maxPathBytes)
	case !strings.HasPrefix(path, "/"):
		return fmt.Errorf("%s %s must start with /", field, quote(path))
	case !pathPattern.MatchString(path):
		return fmt.Errorf("%s %s may hold only letters, digits and ._~:@/-", field, quote(path))
	case strings.Contains(path, "//"), strings.Contains(path+"/", "/./"), strings.Contains(path+"/", "/../"):
		return fmt.Errorf("%s %s has an empty or dot segment; remove it", field, quote(path))
	}
	return nil
}
