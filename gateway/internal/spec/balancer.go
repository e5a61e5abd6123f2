package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/status"
)

// ExternalURL is where clients reach a balancer that stands in front of the gateway. It is zero if none is given.
type ExternalURL struct {
	Scheme, Host string
	Port         int
}

func parseExternalURL(text string, scope Scope) (ExternalURL, error) {
	if text == "" {
		return ExternalURL{}, nil
	}
	u, err := url.Parse(text)
	switch {
	case strings.Contains(text, "@"):
		return ExternalURL{}, errors.New("it holds a user's name; write https://HOST") // and perhaps a password, so it is not shown
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return ExternalURL{}, fmt.Errorf("%s is not a URL like https://example.com:8443", quote(text))
	case u.Path != "" && u.Path != "/", u.RawQuery != "", u.Fragment != "":
		return ExternalURL{}, fmt.Errorf("%s goes on after the host and port; drop the rest", quote(text))
	}
	parsed := ExternalURL{Scheme: u.Scheme, Port: map[string]int{"http": 80, "https": 443}[u.Scheme]}
	if u.Port() != "" {
		if parsed.Port, err = strconv.Atoi(u.Port()); err != nil || checkPort("port", parsed.Port) != nil {
			return ExternalURL{}, fmt.Errorf("port %s is not in 1-65535", quote(u.Port()))
		}
	}
	parsed.Host, err = parseHostname(u.Hostname(), scope)
	return parsed, err
}

// useExternalURL makes its host stand for external-hostname.
func (o *Options) useExternalURL() {
	o.ExternalHostname = cmp.Or(o.ExternalURL.Host, o.ConfiguredHostname)
}

// checkExternalURL names an external-hostname that has no effect.
func (o Options) checkExternalURL() status.Status {
	if o.ConfiguredHostname == "" || o.ConfiguredHostname == o.ExternalHostname {
		return status.Status{}
	}
	return status.Blocked("external-url and external-hostname name different hosts; reset one").Because(status.InvalidConfig)
}

// BalancerEndsTLS reports whether clients' HTTPS is to reach the gateway as plain HTTP.
func (o Options) BalancerEndsTLS() bool {
	return o.ExternalURL.Scheme == "https" && !o.hasTLSSource() || o.EndsTLSByAnnotation()
}

// EndsTLSByAnnotation reports whether the balancer is known to send plain HTTP, so that serving a certificate would fail every request.
func (o Options) EndsTLSByAnnotation() bool {
	return o.ExternalURL.Scheme == "https" && o.tlsAnnotation() != ""
}

func (o Options) hasTLSSource() bool { return o.TLSSecretID != "" || o.hasProvider }

// TrustsEveryone reports whether trusted-proxies holds every IPv4 address.
func (o Options) TrustsEveryone() bool { return slices.Contains(o.TrustedProxies, "0.0.0.0/0") }

// The annotations by which clouds are asked for the PROXY protocol, and to end TLS. Each is matched without its prefix.
var (
	proxyProtocolKey     = regexp.MustCompile(`proxy-?protocol(-v[12]|-per-target-group)?$`)
	proxyProtocolEnabled = regexp.MustCompile(`proxy_protocol_v2\.enabled\s*=\s*true`)
	tlsKeys              = []string{
		"aws-load-balancer-ssl-cert", "do-loadbalancer-certificate-id", "do-loadbalancer-certificate-name", "http-certificates",
		"default-tls-container-ref", "scw-loadbalancer-certificate-ids", "oci-load-balancer-ssl-ports", "alibaba-cloud-loadbalancer-cert-id",
	}
)

// findAnnotation returns the name, without its prefix, of the first annotation that is turned on and matches. It is empty if there is none.
func (o Options) findAnnotation(matches func(name, value string) bool) string {
	if o.ServiceType != corev1.ServiceTypeLoadBalancer {
		return ""
	}
	for _, key := range slices.Sorted(maps.Keys(o.Annotations)) {
		name, value := key[strings.LastIndex(key, "/")+1:], strings.ToLower(o.Annotations[key])
		if !slices.Contains([]string{"", "false", "none", "off", "no", "0"}, value) && matches(name, value) {
			return name
		}
	}
	return ""
}

// ProxyProtocolAnnotation returns the annotation that makes the balancer send the PROXY protocol, if any.
func (o Options) ProxyProtocolAnnotation() string {
	return o.findAnnotation(func(name, value string) bool {
		return proxyProtocolKey.MatchString(name) || strings.Contains(name, "target-group-attributes") && proxyProtocolEnabled.MatchString(value)
	})
}

// tlsAnnotation returns the annotation that makes the balancer end TLS and send plain HTTP, if any.
func (o Options) tlsAnnotation() string {
	encryptsAgain := o.findAnnotation(func(name, value string) bool {
		return name == "aws-load-balancer-backend-protocol" && (value == "ssl" || value == "https") || name == "oci-load-balancer-tls-backendset-secret"
	})
	sparesHTTPS := o.findAnnotation(func(name, value string) bool {
		return strings.HasSuffix(name, "-ssl-ports") && !slices.ContainsFunc(splitList(value), o.isHTTPSPort)
	})
	if encryptsAgain != "" || sparesHTTPS != "" {
		return ""
	}
	return o.findAnnotation(func(name, _ string) bool { return slices.Contains(tlsKeys, name) })
}

// isHTTPSPort reports whether an item of an annotation's list of ports stands for the https listener.
func (o Options) isHTTPSPort(item string) bool {
	isItem := func(l Listener) bool { return l.Name == "https" && strconv.Itoa(l.Port) == item }
	return item == "*" || item == "https" || slices.ContainsFunc(o.ConfiguredListeners, isItem)
}

// unmetAnnotation finds an annotation that would make every request fail, and returns the option that it needs.
func (o Options) unmetAnnotation(can Capabilities) (option string, problem status.Status) {
	if !can.OwnProxy {
		return "", status.Status{}
	}
	blocked := func(message string) status.Status { return status.Blocked(message).Because(status.InvalidConfig) }
	believed := len(o.TrustedProxies) > 0 && can.checkTrust(o) == nil
	switch proxyProtocol, tls := o.ProxyProtocolAnnotation(), o.tlsAnnotation(); {
	case proxyProtocol != "" && !believed:
		return "trusted-proxies", blocked(fmt.Sprintf("annotation %q needs trusted-proxies; set that, or remove it", proxyProtocol))
	case tls != "" && o.hasTLSSource():
		return "annotations", blocked(fmt.Sprintf("annotation %q ends TLS before the gateway; remove it, or the certificate's source", tls))
	case tls != "" && o.ExternalURL.Scheme != "https":
		return "external-url", blocked(fmt.Sprintf("annotation %q needs external-url=https://HOST; set that, or remove it", tls))
	}
	return "", status.Status{}
}

// checkAnnotations keeps traffic as it was while an annotation lacks an option, whichever of the two has changed.
func (r *resolved) checkAnnotations() {
	if check := r.backend().CheckAnnotations; check != nil && check(r.Annotations) != nil {
		if r.refuse("annotations", check(r.Annotations)); check(r.Annotations) != nil {
			r.unset("annotations") // they were good for an earlier backend
		}
	}
	_, problem := r.unmetAnnotation(r.backend())
	r.outcome.Report(problem)
	for _, name := range []string{"annotations", "trusted-proxies", "external-url", "gateway_service_type"} {
		needed, _ := r.unmetAnnotation(r.backend())
		mayHelp := name == needed || name == "annotations" || name == "gateway_service_type"
		if needed != "" && mayHelp && r.changed(name) {
			r.revert(name)
		}
	}
}

// WithAnnotations returns the Config with other annotations. If they lack an option, it says so, and leaves the Service as it is.
func (c Config) WithAnnotations(annotations map[string]string) (Config, status.Status) {
	c.Annotations = annotations
	_, problem := c.unmetAnnotation(c.Can)
	if !problem.OK() {
		c.missing |= ForService
	}
	return c, problem
}
