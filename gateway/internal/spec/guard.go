package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
)

// Guard says who may pass. The zero value lets everyone. It is stored as JSON,
// so its tags are part of the record's format.
type Guard struct {
	// Closed serves nothing: auth is asked for, and cannot be had.
	Closed bool `json:"closed,omitempty"`
	// Check is the service that is asked about every request.
	Check *Check `json:"check,omitempty"`
}

// Open reports whether requests pass unchecked.
func (g Guard) Open() bool { return !g.Closed && g.Check == nil }

// The endpoints on which an authentication service can be related.
const (
	ForwardAuthEndpoint = "forward-auth"
	IngressAuthEndpoint = "ingress-auth"
)

// Check is an authentication service.
type Check struct {
	// Endpoint is the one that the service is related on, which decides how it is asked.
	Endpoint string `json:"endpoint"`
	Scheme   string `json:"scheme"`
	Host     string `json:"host"`
	Port     int    `json:"port"`
	Path     string `json:"path,omitempty"`
	// Send names the client's headers that the service needs, in lower case.
	Send []string `json:"send,omitempty"`
	// Identity names the headers that the service sets for the upstream, in lower case.
	Identity []string `json:"identity,omitempty"`
}

// URL returns the service's address.
func (c Check) URL() string {
	return c.Scheme + "://" + net.JoinHostPort(c.Host, strconv.Itoa(c.Port)) + c.Path
}

// Forgeable returns every spelling under which a client could pass off an
// identity header as the service's: many servers read _ as -. Credentials are
// left out, because the service needs to see the client's own.
func (c Check) Forgeable() []string {
	var all []string
	for _, header := range c.Identity {
		if header == "authorization" || header == "cookie" {
			continue
		}
		words := strings.Split(strings.ReplaceAll(header, "_", "-"), "-")
		spellings := words[:1:1]
		for _, word := range words[1:] {
			var longer []string
			for _, start := range spellings {
				longer = append(longer, start+"-"+word, start+"_"+word)
			}
			spellings = longer
		}
		all = append(all, spellings...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// ForwardAuth checks what a provider on forward-auth has published.
func (site Site) ForwardAuth(p forwardauth.Provider) (_ *Check, err error) {
	u, err := url.Parse(p.Address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("decisions_address must be an http or https URL, with no user or query")
	}
	c := &Check{Endpoint: ForwardAuthEndpoint, Scheme: u.Scheme, Port: 80, Path: u.EscapedPath(), Send: []string{"authorization", "cookie"}}
	if c.Host, err = site.upstream(u.Hostname()); err != nil {
		return nil, err
	}
	if u.Port() != "" {
		c.Port, _ = strconv.Atoi(u.Port()) // what is out of range fails below
	} else if u.Scheme == "https" {
		c.Port = 443
	}
	if err := checkPort("port", c.Port); err != nil {
		return nil, err
	}
	if err := checkPath("path", cmp.Or(c.Path, "/")); err != nil {
		return nil, err
	}
	if len(p.Headers) == 0 {
		p.Headers = []string{"x-auth-request-user", "x-auth-request-email", "x-auth-request-access-token"}
	}
	c.Identity, err = checkHeaders(p.Headers)
	return c, err
}

// IngressAuth checks what Kubeflow's auth service has sent on ingress-auth.
func (site Site) IngressAuth(request ingressauth.Request) (*Check, error) {
	target, err := site.target(request.Service, "", request.Port)
	if err != nil {
		return nil, err
	}
	c := &Check{Endpoint: IngressAuthEndpoint, Scheme: "http", Host: target.Host(), Port: target.Port}
	if c.Send, err = checkHeaders(request.RequestHeaders); err != nil {
		return nil, err
	}
	c.Identity, err = checkHeaders(request.ResponseHeaders)
	return c, err
}

// The spellings of a header double with each word, so both are limited.
const maxHeaders = 20

var headerPattern = regexp.MustCompile(`^[A-Za-z0-9]+([_-][A-Za-z0-9]+){0,5}$`)

func checkHeaders(given []string) ([]string, error) {
	if len(given) > maxHeaders {
		return nil, fmt.Errorf("%d headers are over the limit of %d", len(given), maxHeaders)
	}
	var headers []string
	for _, header := range given {
		if len(header) > 64 || !headerPattern.MatchString(header) || strings.EqualFold(header, "host") {
			return nil, fmt.Errorf("header %s must be up to six words joined by - or _, and not Host", quote(header))
		}
		headers = append(headers, strings.ToLower(header))
	}
	slices.Sort(headers)
	return slices.Compact(headers), nil
}
