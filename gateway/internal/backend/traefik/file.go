package traefik

import (
	"bytes"
	"encoding/json"
)

// The parts of Traefik's dynamic configuration that the gateway uses. Traefik
// rejects the whole file for one empty map, so everything empty is left out.

type file struct {
	HTTP httpSection    `json:"http"`
	TCP  *streamSection `json:"tcp,omitempty"`
	UDP  *streamSection `json:"udp,omitempty"`
	TLS  tlsSection     `json:"tls"`
}

type httpSection struct {
	Routers     map[string]router     `json:"routers"`
	Middlewares map[string]middleware `json:"middlewares,omitempty"`
	Services    map[string]service    `json:"services,omitempty"`
	Transports  map[string]transport  `json:"serversTransports,omitempty"`
}

type streamSection struct {
	Routers     map[string]router     `json:"routers"`
	Middlewares map[string]middleware `json:"middlewares,omitempty"`
	Services    map[string]service    `json:"services"`
}

type router struct {
	EntryPoints []string  `json:"entryPoints,omitempty"`
	Parents     []string  `json:"parentRefs,omitempty"` // in place of EntryPoints and TLS
	Rule        string    `json:"rule,omitempty"`
	Priority    int       `json:"priority,omitempty"`
	Middlewares []string  `json:"middlewares,omitempty"`
	Service     string    `json:"service,omitempty"`
	TLS         *struct{} `json:"tls,omitempty"`
}

type service struct {
	LoadBalancer loadBalancer `json:"loadBalancer"`
}

type loadBalancer struct {
	Servers     []server     `json:"servers"`
	HealthCheck *healthCheck `json:"healthCheck,omitempty"`
	Transport   string       `json:"serversTransport,omitempty"`
}

type server struct {
	URL     string `json:"url,omitempty"`
	Address string `json:"address,omitempty"`
}

type healthCheck struct {
	Path     string `json:"path"`
	Scheme   string `json:"scheme,omitempty"`
	Hostname string `json:"hostname,omitempty"`
	Port     int    `json:"port,omitempty"`
	Interval string `json:"interval,omitempty"`
	Timeout  string `json:"timeout,omitempty"`
	// FollowRedirects is off, as a redirect to a login page would have the unit judged by that page.
	FollowRedirects bool `json:"followRedirects"`
}

type transport struct {
	RootCAs  []string `json:"rootCAs,omitempty"`
	MaxIdle  int      `json:"maxIdleConnsPerHost"`
	Timeouts struct {
		Dial string `json:"dialTimeout"`
	} `json:"forwardingTimeouts"`
}

type middleware struct {
	AllowList   *allowList   `json:"ipAllowList,omitempty"`
	ForwardAuth *forwardAuth `json:"forwardAuth,omitempty"`
	Headers     *headers     `json:"headers,omitempty"`
	RateLimit   *rateLimit   `json:"rateLimit,omitempty"`
	Redirect    *replace     `json:"redirectRegex,omitempty"`
	Replace     *replace     `json:"replacePathRegex,omitempty"`
	Retry       *retry       `json:"retry,omitempty"`
	Strip       *strip       `json:"stripPrefix,omitempty"`
}

type allowList struct {
	SourceRange []string    `json:"sourceRange"`
	RejectWith  int         `json:"rejectStatusCode,omitempty"`
	Strategy    *ipStrategy `json:"ipStrategy,omitempty"`
}

// ipStrategy reads X-Forwarded-For from its end. Without one, Traefik goes by the connection.
type ipStrategy struct {
	Depth    int      `json:"depth,omitempty"`
	Excluded []string `json:"excludedIPs,omitempty"`
}

type rateLimit struct {
	Average int    `json:"average"`
	Period  string `json:"period"`
	Burst   int    `json:"burst"`
	Source  struct {
		Strategy *ipStrategy `json:"ipStrategy,omitempty"`
	} `json:"sourceCriterion,omitzero"`
}

type forwardAuth struct {
	Address          string     `json:"address"`
	ResponseHeaders  []string   `json:"authResponseHeaders,omitempty"`
	PreserveLocation bool       `json:"preserveLocationHeader"`
	TrustForwarded   bool       `json:"trustForwardHeader"`
	MaxResponse      int        `json:"maxResponseBodySize"`
	TLS              *clientTLS `json:"tls,omitempty"`
}

type clientTLS struct {
	CA string `json:"ca"`
}

// headers removes those that have an empty value.
type headers struct {
	Request  map[string]string   `json:"customRequestHeaders,omitempty"`
	Response map[string]freeText `json:"customResponseHeaders,omitempty"`
}

// freeText may hold braces. They are escaped, as Traefik runs the file as a Go template.
type freeText string

// MarshalJSON implements [json.Marshaler].
func (t freeText) MarshalJSON() ([]byte, error) {
	quoted, err := json.Marshal(string(t))
	return bytes.ReplaceAll(quoted, []byte("{"), []byte(`\u007b`)), err
}

type replace struct {
	Regex       string `json:"regex"`
	Replacement string `json:"replacement"`
}

type retry struct {
	Attempts int `json:"attempts"`
}

type strip struct {
	Prefixes []string `json:"prefixes"`
}

type tlsSection struct {
	Stores  map[string]tlsStore   `json:"stores,omitempty"`
	Options map[string]tlsOptions `json:"options"`
}

// certificatesFile holds those that are chosen by SNI.
type certificatesFile struct {
	TLS struct {
		Certificates []certificate `json:"certificates"`
	} `json:"tls"`
}

type tlsStore struct {
	Default certificate `json:"defaultCertificate"`
}

// certificate holds PEM text, which Traefik accepts in place of file names.
type certificate struct {
	Chain string `json:"certFile"`
	Key   string `json:"keyFile"`
}

type tlsOptions struct {
	MinVersion string `json:"minVersion"`
	SNIStrict  bool   `json:"sniStrict,omitempty"`
}
