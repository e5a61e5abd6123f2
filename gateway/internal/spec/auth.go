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

// The endpoints on which an authentication service can be related.
const (
	ForwardAuthEndpoint = "forward-auth"
	IngressAuthEndpoint = "ingress-auth"
)

// AuthService is asked about each request. Its JSON is part of the record's format.
type AuthService struct {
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
func (a AuthService) URL() string {
	return a.Scheme + "://" + net.JoinHostPort(a.Host, strconv.Itoa(a.Port)) + a.Path
}

// AuthAt returns the access behind the auth service at a URL that a live object holds.
func AuthAt(address string) Access {
	u, err := url.Parse(address)
	if err != nil {
		return UnknownAuth
	}
	port, _ := strconv.Atoi(u.Port()) // without one, it differs from every real service
	return Access{Auth: &AuthService{Scheme: u.Scheme, Host: u.Hostname(), Port: port, Path: u.EscapedPath()}}
}

// differsFrom compares two addresses, however a backend spells them. An unknown one differs from none.
func (a AuthService) differsFrom(b AuthService) bool {
	plain := func(s AuthService) string {
		s.Host, s.Path = strings.TrimSuffix(s.Host, ".cluster.local"), strings.TrimSuffix(s.Path, "/")
		return s.URL()
	}
	return a.Host != "" && b.Host != "" && plain(a) != plain(b)
}

// Forgeable returns every spelling under which a client could pass off an
// identity header as the service's: many servers read _ as -. Credentials are
// left out, because the service needs to see the client's own.
func (a AuthService) Forgeable() []string {
	var all []string
	for _, header := range a.Identity {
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

// forwardAuth checks what a provider on forward-auth has published.
func (scope Scope) forwardAuth(p forwardauth.Provider) (_ *AuthService, err error) {
	u, err := url.Parse(p.Address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("decisions_address must be an http or https URL, with no user or query")
	}
	a := &AuthService{Endpoint: ForwardAuthEndpoint, Scheme: u.Scheme, Port: 80, Path: u.EscapedPath(), Send: []string{"authorization", "cookie"}}
	if a.Host, err = scope.upstream(u.Hostname()); err != nil {
		return nil, err
	}
	if u.Port() != "" {
		a.Port, _ = strconv.Atoi(u.Port()) // what is out of range fails below
	} else if u.Scheme == "https" {
		a.Port = 443
	}
	if err := checkPort("port", a.Port); err != nil {
		return nil, err
	}
	if err := checkPath("path", cmp.Or(a.Path, "/")); err != nil {
		return nil, err
	}
	if len(p.Headers) == 0 {
		p.Headers = []string{"x-auth-request-user", "x-auth-request-email", "x-auth-request-access-token"}
	}
	a.Identity, err = checkHeaders(p.Headers)
	return a, err
}

// ingressAuth checks what Kubeflow's auth service has sent on ingress-auth.
func (scope Scope) ingressAuth(request ingressauth.Request) (*AuthService, error) {
	target, err := scope.target(request.Service, "", request.Port)
	if err != nil {
		return nil, err
	}
	a := &AuthService{Endpoint: IngressAuthEndpoint, Scheme: "http", Host: target.Host(), Port: target.Port}
	if a.Send, err = checkHeaders(request.RequestHeaders); err != nil {
		return nil, err
	}
	a.Identity, err = checkHeaders(request.ResponseHeaders)
	return a, err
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
