package backend

import (
	"cmp"
	"net"
	"strconv"
	"strings"
)

// Endpoint is the scheme, host and port that clients use. It is zero while there is no host.
type Endpoint struct {
	Host string
	Port int
	TLS  bool
}

// Endpoint returns the one under the given name or, if that is empty, at the address itself.
func (a Address) Endpoint(hostname string, tls bool) Endpoint {
	if a.Result == nil {
		return Endpoint{}
	}
	e := Endpoint{Host: cmp.Or(hostname, a.Result.Address), Port: a.Ports.HTTP, TLS: tls}
	if tls {
		e.Port = a.Ports.HTTPS
	}
	return e
}

// Authority returns the host with the port, unless that is the scheme's own.
func (e Endpoint) Authority() string {
	usual := ":80"
	if e.TLS {
		usual = ":443"
	}
	return strings.TrimSuffix(net.JoinHostPort(e.Host, strconv.Itoa(e.Port)), usual)
}

// URL returns that of a path, under a route's own host if it has one. It is empty while there is no address.
func (e Endpoint) URL(routeHost, path string) string {
	if e.Host == "" {
		return ""
	}
	scheme := "http://"
	if e.TLS {
		scheme = "https://"
	}
	e.Host = cmp.Or(routeHost, e.Host)
	return scheme + e.Authority() + path
}
