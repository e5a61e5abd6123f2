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

	"github.com/lintel/lintel/charm/interfaces/ingress"
)

const maxPathBytes = 1024

// Route sends some requests to an upstream. It is stored as JSON, so its tags
// are part of the record's format.
type Route struct {
	// Source says who asked for it: "routes item 2", or "cart (ingress:7)".
	Source string `json:"source"`
	Host   string `json:"host,omitempty"` // any if empty
	Prefix string `json:"prefix"`
	// Plain compares the prefix as a string, rather than by whole path segments.
	Plain bool `json:"plain,omitempty"`
	// Rewrite replaces the prefix, unless it is empty.
	Rewrite string `json:"rewrite,omitempty"`
	Target  Target `json:"target"`
	// Units holds the hosts of a charm's units, to balance over instead of the Service.
	Units  []string     `json:"units,omitempty"`
	Scheme string       `json:"scheme,omitempty"` // "https" or "h2c"; HTTP if empty
	Health *HealthCheck `json:"health,omitempty"`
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
	text := r.Host + r.Prefix + " -> " + strings.Join(r.Upstreams(), ", ")
	if r.Rewrite != "" {
		text += " as " + r.Rewrite
	}
	return text
}

type routeEntry struct {
	Prefix    string `yaml:"prefix"`
	Host      string `yaml:"host"`
	Rewrite   string `yaml:"rewrite"`
	Service   string `yaml:"service"`
	Namespace string `yaml:"namespace"`
	Port      int    `yaml:"port"`
}

func parseRoutes(text string, site Site) ([]Route, error) {
	routes, err := parseList(text, func(e routeEntry) (r Route, err error) {
		if e.Prefix == "" && e.Host == "" {
			return r, errors.New("give a prefix, a host, or both")
		}
		if e.Host != "" {
			if r.Host, err = dnsName(e.Host); err != nil {
				return r, fmt.Errorf("host %w", err)
			}
		}
		if r.Target, err = site.target(e.Service, e.Namespace, e.Port); err != nil {
			return r, err
		}
		return r.withPaths(cmp.Or(e.Prefix, "/"), e.Rewrite)
	})
	if err != nil {
		return nil, err
	}
	for i := range routes {
		routes[i].Source = fmt.Sprintf("routes item %d", i+1)
	}
	if _, refusals := Admit(routes); len(refusals) > 0 {
		return nil, fmt.Errorf("item %d: %w", refusals[0].Index+1, refusals[0].Err)
	}
	return routes, nil
}

// RouteFor checks what a related charm has asked for.
func (site Site) RouteFor(request ingress.Request) (r Route, err error) {
	if r.Target, err = site.target(request.Service, request.Namespace, request.Port); err != nil {
		return r, err
	}
	if request.Dialect == ingress.Kubeflow {
		r.Plain = true
		return r.withPaths(request.Prefix, request.Rewrite)
	}
	if r.Scheme, err = choose(request.Scheme, "http", "https", "h2c"); err != nil {
		return r, fmt.Errorf("scheme %w", err)
	}
	if r.Scheme == "http" {
		r.Scheme = ""
	}
	for _, text := range request.Hosts {
		host, err := site.upstream(text)
		if err != nil {
			return r, err
		}
		r.Units = append(r.Units, host)
	}
	if r.Health, err = checkHealth(request.HealthCheck); err != nil {
		return r, fmt.Errorf("health check: %w", err)
	}
	rewrite := ""
	if request.StripPrefix {
		rewrite = "/"
	}
	return r.withPaths(request.Prefix, rewrite)
}

// UnderDomain turns a route at /model-name into one for all of model-name.domain.
func (r Route) UnderDomain(domain string) (Route, error) {
	host, err := dnsName(r.Prefix[1:] + "." + domain)
	if err != nil {
		return r, fmt.Errorf("%w; use routing-mode=path", err)
	}
	r.Host, r.Prefix, r.Rewrite = host, "/", ""
	return r, nil
}

func (r Route) withPaths(prefix, rewrite string) (Route, error) {
	if err := checkPath("prefix", prefix); err != nil {
		return r, err
	}
	if rewrite != "" {
		if err := checkPath("rewrite", rewrite); err != nil {
			return r, err
		}
	}
	if !r.Plain {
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

func checkHealth(given *ingress.HealthCheck) (_ *HealthCheck, err error) {
	if given == nil {
		return nil, nil
	}
	h := &HealthCheck{Path: given.Path, Port: given.Port, Interval: given.Interval, Timeout: given.Timeout}
	path, query, _ := strings.Cut(h.Path, "?")
	if err := checkPath("path", path); err != nil {
		return nil, err
	}
	if len(query) > 256 || !queryPattern.MatchString(query) {
		return nil, fmt.Errorf("query %s may hold only letters, digits and ._~=&,-", quote(query))
	}
	if h.Scheme, err = choose(given.Scheme, "", "http", "https"); err != nil {
		return nil, fmt.Errorf("scheme %w", err)
	}
	if h.Hostname, err = parseHostname(given.Hostname, Site{}); err != nil {
		return nil, err
	}
	if h.Interval != 0 && h.Interval < time.Second || h.Timeout < 0 {
		return nil, errors.New("interval must be 1s or more, and timeout positive")
	}
	if h.Port != 0 {
		return h, checkPort("port", h.Port)
	}
	return h, nil
}
