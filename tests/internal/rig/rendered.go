package rig

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// Rendered is the namespace at one moment.
type Rendered struct {
	Services    []corev1.Service
	Deployments []appsv1.Deployment
	Pods        []corev1.Pod
	Ingresses   []networkingv1.Ingress
	// Configs holds, by backend, what a proxy would do with the configuration that is there.
	Configs map[string]Config

	secrets []corev1.Secret
}

// Config is the meaning of one backend's configuration.
type Config struct {
	// Routes maps the host and prefix of each route to its upstream's port.
	Routes map[string]int
	// Open says that some request reaches an upstream unchecked.
	Open bool
	// Auth is the port of the service that checks requests, or zero.
	Auth int
	// Chain and Key are what HTTPS is served with.
	Chain, Key string
}

type gateway struct {
	Metadata struct{ Name string }
	Spec     struct {
		Selector map[string]string
		Servers  []struct {
			TLS struct{ CredentialName string }
		}
	}
}

type virtualService struct {
	Spec struct {
		Gateways []string
		HTTP     []struct {
			Match []struct {
				URI, Authority struct{ Exact, Prefix, Regex string }
			}
			Route []struct {
				Destination struct{ Port struct{ Number int } }
			}
		}
	}
}

type envoyFilter struct {
	Spec struct {
		WorkloadSelector struct{ Labels map[string]string }
		ConfigPatches    json.RawMessage
	}
}

// Look reads the namespace. The cluster must have Istio's CRDs.
func (c *Cluster) Look(ctx context.Context) (*Rendered, error) {
	r := &Rendered{Configs: map[string]Config{}}
	var (
		gateways []gateway
		routes   []virtualService
		filters  []envoyFilter
	)
	err := errors.Join(
		List(ctx, c, c.Path("services"), &r.Services), List(ctx, c, c.Path("deployments"), &r.Deployments),
		List(ctx, c, c.Path("pods"), &r.Pods), List(ctx, c, c.Path("secrets"), &r.secrets), List(ctx, c, c.Path("ingresses"), &r.Ingresses),
		List(ctx, c, c.Path("gateways"), &gateways), List(ctx, c, c.Path("virtualservices"), &routes), List(ctx, c, c.Path("envoyfilters"), &filters))
	if file := r.traefikFile(); file != nil {
		r.Configs["traefik"] = readTraefik(file)
	}
	if len(gateways) > 0 {
		r.Configs["istio"] = r.readIstio(gateways, routes, filters)
	}
	if len(r.Ingresses) > 0 {
		r.Configs["ingress"] = r.readIngresses()
	}
	return r, err
}

// Service returns the Service of that name, or nil.
func (r *Rendered) Service(name string) *corev1.Service {
	if at := slices.IndexFunc(r.Services, func(s corev1.Service) bool { return s.Name == name }); at >= 0 {
		return &r.Services[at]
	}
	return nil
}

func (r *Rendered) secret(name string) map[string][]byte {
	if at := slices.IndexFunc(r.secrets, func(s corev1.Secret) bool { return s.Name == name }); at >= 0 {
		return r.secrets[at].Data
	}
	return nil
}

func (r *Rendered) traefikFile() []byte { return r.secret(App + "-proxy-config")["gateway.yaml"] }

var traefikRule = regexp.MustCompile("^(?:Host\\(`(.*?)`\\))?.*PathPrefix\\(`(/|.*?)/?`\\)")

func readTraefik(text []byte) Config {
	var file struct {
		HTTP struct {
			Routers map[string]struct {
				Rule, Service string
				Middlewares   []string
			}
			Middlewares map[string]struct{ ForwardAuth struct{ Address string } }
			Services    map[string]struct {
				LoadBalancer struct{ Servers []struct{ URL string } }
			}
		}
		TLS struct {
			Stores map[string]struct {
				DefaultCertificate struct{ CertFile, KeyFile string }
			}
		}
	}
	_ = json.Unmarshal(text, &file) // a file that Traefik cannot read serves nothing
	pair := file.TLS.Stores["default"].DefaultCertificate
	c := Config{Routes: map[string]int{}, Chain: pair.CertFile, Key: pair.KeyFile}
	for _, router := range file.HTTP.Routers {
		servers := file.HTTP.Services[router.Service].LoadBalancer.Servers
		if len(servers) == 0 {
			continue
		}
		where := router.Rule
		if match := traefikRule.FindStringSubmatch(where); match != nil {
			where = match[1] + match[2]
		}
		c.Routes[where] = portOf(servers[0].URL)
		auth := 0
		for _, name := range router.Middlewares {
			auth = max(auth, portOf(file.HTTP.Middlewares[name].ForwardAuth.Address))
		}
		c.Auth, c.Open = max(c.Auth, auth), c.Open || auth == 0
	}
	return c
}

func portOf(address string) int {
	u, err := url.Parse(address)
	if err != nil {
		return 0
	}
	port, _ := strconv.Atoi(u.Port())
	return port
}

var (
	authCluster = regexp.MustCompile(`outbound\|(\d+)\|`)
	unquoteHost = strings.NewReplacer(`(?i)`, "", `\.?(:\d+)?`, "", `\.`, ".")
)

func (r *Rendered) readIstio(gateways []gateway, services []virtualService, filters []envoyFilter) Config {
	c := Config{Routes: map[string]int{}}
	for _, g := range gateways {
		if g.Spec.Selector["lintel.dev/proxy"] == "" {
			continue // it selects no pod
		}
		// Other charms attach routes to a Gateway too, so one without a filter is open whatever ours are.
		at := slices.IndexFunc(filters, func(f envoyFilter) bool { return maps.Equal(f.Spec.WorkloadSelector.Labels, g.Spec.Selector) })
		if at < 0 {
			c.Open = true
		} else if match := authCluster.FindSubmatch(filters[at].Spec.ConfigPatches); match != nil {
			c.Auth, _ = strconv.Atoi(string(match[1]))
		}
		for _, server := range g.Spec.Servers {
			if pair := r.secret(server.TLS.CredentialName); pair != nil {
				c.Chain, c.Key = string(pair["tls.crt"]), string(pair["tls.key"])
			}
		}
		for _, service := range services {
			if !slices.ContainsFunc(service.Spec.Gateways, func(name string) bool { return strings.HasSuffix(name, "/"+g.Metadata.Name) }) {
				continue
			}
			for _, route := range service.Spec.HTTP {
				if len(route.Route) > 0 && len(route.Match) > 0 {
					match := route.Match[0]
					c.Routes[unquoteHost.Replace(match.Authority.Regex)+match.URI.Exact+match.URI.Prefix] = route.Route[0].Destination.Port.Number
				}
			}
		}
	}
	return c
}

func (r *Rendered) readIngresses() Config {
	c := Config{Routes: map[string]int{}}
	for _, ingress := range r.Ingresses {
		for _, tls := range ingress.Spec.TLS {
			pair := r.secret(tls.SecretName)
			c.Chain, c.Key = string(pair["tls.crt"]), string(pair["tls.key"])
		}
		for _, rule := range ingress.Spec.Rules {
			if rule.HTTP == nil {
				continue
			}
			for _, path := range rule.HTTP.Paths {
				// A route for any host, which comes first, is repeated under the certificate's name.
				if port := int(path.Backend.Service.Port.Number); c.Routes[path.Path] != port {
					c.Routes[rule.Host+path.Path], c.Open = port, true
				}
			}
		}
	}
	return c
}
